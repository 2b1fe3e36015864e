// The files that hand a finding to someone else.
#pragma once

#include "fuzz/RemoteJudge.h"

namespace lockstep {

struct ReproducerFile {
  /// What follows the finding's name: `.mlir`, `.md` or `.spvasm`.
  std::string suffix;
  std::string text;
};

/// The files for a failure of `program`, whose arguments carry the failing input:
///
/// - first a lit test that fails for as long as the fault exists, and that `lockstep check`
/// replays;
/// - a bug report in Markdown;
/// - if a Vulkan device ran the program, the shader's assembly.
///
/// Passes and compiled code run only in `judge`'s worker.
std::vector<ReproducerFile> makeReproducer(const Program &program, llvm::StringRef pipeline,
                                           const Outcome &outcome, RemoteJudge &judge);

} // namespace lockstep
