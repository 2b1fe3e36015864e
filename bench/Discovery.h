// How soon a campaign finds the root causes in corpus/.
#pragma once

#include "bench/Campaigns.h"

namespace lockstep::bench {

/// Runs a campaign on each lowering for each of `seeds` seeds. A cause counts as found when a
/// finding has the id to which `lockstep reduce` takes its program.
void timeDiscovery(const CampaignPlan &plan, unsigned seeds);

} // namespace lockstep::bench
