// The ops and types that the user lets generated programs have.
#pragma once

#include "oracles/Program.h"

#include "llvm/ADT/StringSet.h"

namespace lockstep {

/// Functions, constants and terminators are always allowed. So is `i1` as a condition or as a
/// comparison's result, and a constant tensor of any type as an op's parameter.
class Vocabulary {
public:
  /// Allows everything.
  Vocabulary() = default;

  /// Each of `ops` is an op, a dialect, or a pattern such as `spirv.Bit*`; each of `types` is a
  /// scalar type. An empty list allows all. Fails on a name that MLIR does not know.
  static llvm::Expected<Vocabulary> parse(llvm::ArrayRef<std::string> ops,
                                          llvm::ArrayRef<std::string> types);

  bool isNarrow() const { return !ops.empty() || !types.empty(); }
  bool hasOp(llvm::StringRef name) const { return ops.empty() || ops.contains(name); }
  /// Whether each scalar in `type` is allowed, or is a boolean among a struct's members.
  bool hasType(mlir::Type type) const;
  /// Says nothing about the ops within `op`.
  bool admits(mlir::Operation *op) const;

  /// Puts arguments in the place of the ops that are not allowed, such as the helpers that a
  /// generator adds. Returns whether that leaves an allowed program with something to compute.
  bool confine(Program &program) const;

private:
  llvm::StringSet<> ops;
  /// By what tells scalar types apart in any context: the class, and an integer's width and sign.
  llvm::DenseSet<std::pair<mlir::TypeID, unsigned>> types;
};

} // namespace lockstep
