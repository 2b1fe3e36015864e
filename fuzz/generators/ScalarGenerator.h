// What the generators of `arith` and of `spirv` programs share.
#pragma once

#include "fuzz/generators/Elementwise.h"

namespace lockstep {

/// Grows functions from a table of elementwise ops, with a dialect's control flow in between.
class ScalarGenerator {
public:
  virtual ~ScalarGenerator() = default;

  /// Nothing can be generated without.
  bool hasTypes() const { return !palette.all.empty(); }

protected:
  using Attributes = llvm::SmallVector<mlir::NamedAttribute, 2>;

  /// The mix starts as a part of `table`.
  ScalarGenerator(Workshop &workshop, Palette palette, const Guards &guards,
                  llvm::ArrayRef<OpSignature> table);

  /// Whether to take an optional part of the dialect, which may have all the ops that are wanted.
  bool includes(unsigned share) { return choices.percent(share) || wanted.empty(); }
  /// Tries to add this many ops.
  void grow(FunctionBuilder &function, unsigned ops);
  /// `i32`, if a loop can count down with these ops. Else `i1`, which says whether it runs once.
  mlir::Type counterType(llvm::StringRef comparison, llvm::StringRef subtraction) const;
  /// A value from 0 to 3.
  mlir::Value smallCount(FunctionBuilder &function, mlir::Type type) const;

  virtual void addControl(FunctionBuilder &function) = 0;
  /// May spend a turn on an op that is in no table; returns whether it did.
  virtual bool addSpecial(FunctionBuilder &) { return false; }
  virtual Attributes attributesFor(const OpSignature &signature, mlir::Builder &builder) = 0;

  Workshop &workshop;
  Choices &choices;
  Palette palette;
  llvm::SmallVector<const OpSignature *> mix;
  /// In percent: of the ops that can have a flag, and of all turns.
  unsigned flagShare = 0;
  unsigned controlShare = 0;
  unsigned callees = 0;

private:
  Guards guards;
  /// The ops of the table that the user allows.
  llvm::SmallVector<const OpSignature *> wanted;
  /// Where few ops are allowed, attempts to fill a region would otherwise nest without end.
  unsigned controlsLeft = 32;
};

} // namespace lockstep
