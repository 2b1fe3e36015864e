// How the values of an MLIR type are laid out as elements.
#pragma once

#include "reference/Element.h"
#include "reference/FloatFormat.h"

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/SmallVector.h"

namespace lockstep {

/// The most elements that one value may have.
constexpr size_t maxValueElements = size_t(1) << 26;

/// An integer, `index`, float or pointer type, in the form that the scalar functions need.
struct Scalar {
  mlir::Type type;
  unsigned width = 0;
  /// Set for floats of at most 64 bits. Wider floats are kept as their bits, like integers.
  const FloatFormat *format = nullptr;

  unsigned size() const { return elementsFor(width); }
  bool isFloat() const { return mlir::isa<mlir::FloatType>(type); }
  bool isWideFloat() const { return !format && isFloat(); }
};

/// Consecutive scalars of one type.
struct Run {
  Scalar scalar;
  size_t count;
};
using Runs = llvm::SmallVector<Run, 4>;

/// A direct part of a vector, array, matrix or struct.
struct Member {
  mlir::Type type;
  /// Where the member starts, in elements.
  size_t offset;
};

/// Values are flat: the scalars of vectors, tensors, arrays, matrices and structs follow one
/// another in row-major order.
class Layout {
public:
  explicit Layout(unsigned indexWidth) : indexWidth(indexWidth) {}

  /// Whether values of `type` can be held. Tensors may have dynamic dimensions.
  bool supports(mlir::Type type) const;

  /// The scalar itself, or the element type of a vector, tensor, array or matrix.
  Scalar scalarOf(mlir::Type type) const;

  /// The number of elements of a supported type with a static shape.
  size_t sizeOf(mlir::Type type) const;
  size_t sizeOf(mlir::TypeRange types) const;

  /// The scalars of supported types with static shapes, in order.
  Runs runsOf(mlir::TypeRange types) const;

  static bool isStruct(mlir::Type type);
  /// The number of members of a composite; 0 for a scalar.
  static size_t memberCount(mlir::Type type);
  Member memberOf(mlir::Type type, size_t index) const;

  unsigned indexWidth;
};

/// Calls `visit(scalar, offset)` for each scalar of `runs`.
template <typename Visitor>
void forEachScalar(llvm::ArrayRef<Run> runs, Visitor visit) {
  size_t offset = 0;
  for (const Run &run : runs)
    for (size_t i = 0; i < run.count; ++i, offset += run.scalar.size())
      visit(run.scalar, offset);
}

} // namespace lockstep
