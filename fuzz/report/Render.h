// The report on a campaign, for people.
#pragma once

#include "fuzz/report/Overview.h"

namespace lockstep {

/// One HTML page that needs no other file and has no script.
std::string renderPage(const History &history, llvm::ArrayRef<Result> results, IsKnown isKnown);

/// GitHub's Markdown, short enough for the summary of a CI job however many findings there are.
std::string renderSummary(const History &history, llvm::ArrayRef<Result> results, IsKnown isKnown);

} // namespace lockstep
