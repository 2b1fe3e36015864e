// The endless, numbered sequence of programs that a seed stands for.
#pragma once

#include "fuzz/Presets.h"

namespace lockstep {

struct Sequence {
  struct Item {
    const Preset *preset;
    Program program;
    std::string pipeline;
    /// For the program's inputs.
    uint64_t seed;
  };

  /// The lowerings take turns.
  const Preset &presetAt(uint64_t index) const { return *lowerings[index % lowerings.size()]; }

  /// Depends on nothing but the sequence, `index` and what is `avoided` for that lowering.
  Item at(uint64_t index, const FeatureSet &avoided, mlir::MLIRContext *context) const;

  uint64_t seed = 0;
  std::vector<const Preset *> lowerings;
  PipelineChoice pipelines;
};

/// The text of a file that `lockstep check` and `mlir-opt` both take: `comment`, a RUN line and the
/// program.
std::string toTestFile(const Program &program, llvm::StringRef pipeline, llvm::StringRef comment);

} // namespace lockstep
