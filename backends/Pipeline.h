// Pass pipelines as lists of stages.
#pragma once

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace lockstep {

/// One pass of a pipeline.
struct Stage {
  /// The ops that it is nested under, below the top module.
  llvm::SmallVector<std::string, 1> nesting;
  std::string pass;
  /// Without their braces.
  std::string options;
};

/// Splits MLIR's textual form, with or without its `builtin.module(...)`, into stages.
llvm::Expected<std::vector<Stage>> parseStages(llvm::StringRef pipeline);

/// `stages`, with those that stand for several passes replaced by them.
std::vector<Stage> expandStages(llvm::ArrayRef<Stage> stages);

/// The textual form, anchored on `builtin.module`.
std::string toPipeline(llvm::ArrayRef<Stage> stages);

} // namespace lockstep
