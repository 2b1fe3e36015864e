// The constants and the inputs of a program, as lists of scalars.
#pragma once

#include "fuzz/reduce/Step.h"

namespace lockstep {

/// Where a program holds a value: in an op's attribute, or as an argument's input.
struct Holder {
  mlir::Attribute get() const;
  /// Null takes it away.
  void set(mlir::Attribute value) const;
  Holder in(const Draft &draft) const { return {draft[op], name, argument}; }

  mlir::Operation *op;
  mlir::StringAttr name;
  std::optional<unsigned> argument;
};

/// The values of constants, and the bounds that ops such as `tosa.clamp` hold.
llvm::SmallVector<Holder> constantsOf(const Program &program);
llvm::SmallVector<Holder> inputsOf(const Program &program);

/// The scalars of an integer, a float or elements, in order; just one if all are the same. None for
/// other attributes, and for more than `maxScalars`.
llvm::SmallVector<mlir::Attribute> scalarsOf(mlir::Attribute value);
constexpr int64_t maxScalars = 1 << 20;

/// The value of `type` that `scalarsOf` would turn into `scalars`.
mlir::Attribute fromScalars(mlir::Type type, llvm::ArrayRef<mlir::Attribute> scalars);

} // namespace lockstep
