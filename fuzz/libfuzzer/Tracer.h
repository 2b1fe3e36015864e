// What a program makes the pipeline under test do, as numbers that libFuzzer can count.
#pragma once

#include "fuzz/Sequence.h"
#include "oracles/Judge.h"

namespace lockstep {

class Tracer {
public:
  /// `sequence` has one lowering.
  Tracer(const Toolchain &toolchain, Sequence sequence);

  struct Trace {
    /// Valid until the next call.
    Sequence::Item item;
    /// Hashes, sorted and distinct.
    std::vector<uint32_t> features;
  };

  /// Generates the program that `script` stands for and compiles it in this process. Its features
  /// are its ops with their types and attributes, the rewrite patterns tried on them, the ops that
  /// each became, and the edges taken in code that is instrumented. An outside compiler is not
  /// run, so it gives only the first.
  Trace trace(llvm::StringRef script, const FeatureSet &avoided);

  /// For the programs of `trace`.
  Judge &judge() { return ownJudge ? *ownJudge : ownJudge.emplace(context.get(), toolchain); }

private:
  void addSource(mlir::Operation *op, const Target &target);
  void compile(const Sequence::Item &item, const Target &target);
  uint64_t hashOf(mlir::Attribute attribute);
  void add(uint64_t a, uint64_t b) { features.push_back(uint32_t(Choices::derive(a, b))); }

  Toolchain toolchain;
  Sequence sequence;
  uint64_t programs = 0;
  std::unique_ptr<mlir::MLIRContext> context;
  std::optional<Lowerer> lowerer;
  std::optional<Judge> ownJudge;
  llvm::DenseMap<mlir::Attribute, uint64_t> attributeHashes;

  std::vector<uint32_t> features;
  /// The kind of the source op on each line.
  llvm::DenseMap<uint64_t, Feature> kinds;
};

} // namespace lockstep
