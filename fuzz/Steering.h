// Steers a campaign around what the pipeline under test is found to decline or to get wrong, so
// that a frequent failure does not use up the programs. All of it is learned while the campaign
// runs.
#pragma once

#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseSet.h"

namespace lockstep {

class Vocabulary;

/// A hash that is the same in every process.
using Feature = uint32_t;
using FeatureSet = llvm::DenseSet<Feature>;

/// The features of an op, from the most general to the most particular.
struct Features {
  Feature op;
  /// The element type that it works on, that of its result, and the shape around it, such as a
  /// vector of three.
  std::array<Feature, 3> types;
  /// The op on booleans, on a type that the target lacks, or otherwise. A finding is about a kind.
  Feature kind;
  /// An op on tensors with its modes, with whether the first or another dimension is dynamic, and
  /// whether a parameter comes at run time. For other ops, the kind with any flags, and whether the
  /// target is OpenCL.
  Feature form;
  Feature opOnTypes;

  std::array<Feature, 7> all() const {
    return {op, types[0], types[1], types[2], kind, form, opOnTypes};
  }
};

/// The type that an op works on: not a condition's or a pointer's, if it has others.
mlir::Type subjectOf(mlir::Operation *op);

/// Whether an op of the `kind` is also one of the kind `known`. A kernel is of every kind that has
/// only some of its traits.
bool isOfKind(Feature kind, Feature known);

/// Which scalar types a module's target has.
class Target {
public:
  /// With `isForSpirv`, a module that names no target environment has the default one.
  explicit Target(mlir::Operation *scope, bool isForSpirv = false);

  bool lacks(mlir::Type element) const;
  Features featuresOf(mlir::Operation *op) const;
  Feature featureOf(mlir::Type element) const;

  /// What `Features::kind` adds to the op's name: `i1`, `emulated`, or nothing.
  std::string variantOf(mlir::Operation *op) const;

private:
  bool hasEnvironment = false;
  bool isKernel = false;
  /// Unions of 8, 16, 32 and 64.
  unsigned integerWidths = 32;
  unsigned floatWidths = 32;
};

/// What one program must do without.
class Steering {
public:
  Steering() = default;
  /// Some programs still try a few of the `avoided` features; `seed` decides which.
  /// None leaves the user's `vocabulary`, which may be null.
  Steering(const FeatureSet &avoided, uint64_t seed, const Vocabulary *vocabulary = nullptr);

  bool allows(const Features &features) const;
  bool allowsOp(llvm::StringRef name) const;
  bool allowsType(Feature type) const { return !avoids(type) || retries(type); }
  /// These two heed the vocabulary too, as `allowsOp` does.
  bool allows(mlir::Operation *op, const Target &target) const;
  bool allowsType(mlir::Type element, const Target &target) const;
  /// Whether the user allows them, whatever was learned.
  bool isWanted(llvm::StringRef op) const;
  bool isWanted(mlir::Type element) const;
  /// Whether the user has ruled out some ops or types, so that a sample of all may hold none.
  bool isNarrow() const;

private:
  bool avoids(Feature feature) const { return avoided && avoided->contains(feature); }
  bool avoidsKind(Feature kind) const;
  bool retries(Feature feature) const;

  const FeatureSet *avoided = nullptr;
  const Vocabulary *vocabulary = nullptr;
  std::optional<uint64_t> salt;
};

} // namespace lockstep
