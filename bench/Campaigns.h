// The speed of `fuzz`, `sweep` and `gate`.
#pragma once

#include "fuzz/Presets.h"

namespace lockstep::bench {

struct CampaignPlan {
  std::vector<const Preset *> lowerings;
  uint64_t seed;
  unsigned seconds;
};

/// Against the baselines, and where the time goes, for each value of `flag`, which chooses the
/// passes.
void timeCampaigns(const CampaignPlan &plan, const char *flag, llvm::ArrayRef<std::string> values);

/// Each lowering on each backend, at one size and at ten times that.
void timeBackends(const CampaignPlan &plan);

/// The same programs with one job and with two.
void timeJobs(const CampaignPlan &plan);

void timeGates();

} // namespace lockstep::bench
