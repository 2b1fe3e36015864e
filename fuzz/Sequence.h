// The endless, numbered sequence of programs that a seed stands for.
#pragma once

#include "fuzz/Presets.h"
#include "fuzz/Vocabulary.h"

#include <map>

namespace lockstep {

/// One of `count` disjoint parts of a sequence. A round is one program of each lowering, and the
/// shards take turns at rounds.
struct Shard {
  uint64_t index = 0;
  uint64_t count = 1;

  bool operator==(const Shard &) const = default;
};

/// By index, bytes that give a program's choices in place of the seed.
using Scripts = std::map<uint64_t, std::string>;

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

  /// The number that this shard's program `index` has in the whole sequence.
  uint64_t numberOf(uint64_t index) const;
  /// How many programs with a lower number than `number` are this shard's.
  uint64_t countBefore(uint64_t number) const;

  /// Whether the generator of `preset` can make programs of the vocabulary.
  bool canGenerate(const Preset &preset, mlir::MLIRContext *context) const;

  uint64_t seed = 0;
  std::vector<const Preset *> lowerings;
  PipelineChoice pipelines;
  Vocabulary vocabulary;
  Shard shard;
  Scripts scripts;
};

/// The text of a file that `lockstep check` and `mlir-opt` both take: a RUN line, `comment` and the
/// program.
std::string toTestFile(const Program &program, llvm::StringRef pipeline, llvm::StringRef comment);

} // namespace lockstep
