// Runs one function on one input.
#pragma once

#include "fuzz/check/Check.h"

namespace lockstep {

/// The results of the function that `options` names, or of the file's only public one, on
/// `options.inputs`. With a `backend`, the function first goes through its pipeline, if it has one;
/// without, the reference gives one of the allowed results.
llvm::Expected<std::vector<std::string>> runFunction(const TestFile &file,
                                                     const CheckOptions &options,
                                                     std::optional<BackendKind> backend,
                                                     RemoteJudge &judge);

} // namespace lockstep
