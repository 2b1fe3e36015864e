// What the TOSA generator knows about a tensor: its sizes at run time, and where its elements lie.
#pragma once

#include "fuzz/EdgeValues.h"
#include "reference/tosa/Signatures.h"

namespace lockstep::tosagen {

using tosaops::isFloat;
using tosaops::Kind;

/// No op gives more elements than this.
constexpr int64_t maxElements = 64;

/// A dimension's size at run time, and whether its type hides that.
struct Size {
  int64_t value = 1;
  bool isDynamic = false;

  bool operator==(const Size &other) const { return value == other.value; }
};
using Shape = llvm::SmallVector<Size, 6>;
using Numbers = llvm::SmallVector<int64_t, 6>;

int64_t countOf(llvm::ArrayRef<Size> shape);
Numbers valuesOf(llvm::ArrayRef<Size> shape);
mlir::RankedTensorType typeOf(Kind kind, llvm::ArrayRef<Size> shape, mlir::MLIRContext *context);

/// A static shape of few elements.
Shape anyShape(Choices &choices, int64_t rank);
/// A static shape of `count` elements. Rank 0 holds only one.
Shape shapeHolding(Choices &choices, int64_t count, int64_t rank);
/// The numbers below `count`, in any order.
Numbers anyOrder(Choices &choices, int64_t count);

/// An estimate of where elements lie. Floats without finite bounds may also be NaN.
struct Bounds {
  static Bounds around(double magnitude) { return {-magnitude, magnitude}; }
  static Bounds exactly(double value) { return {value, value}; }
  /// Every value of `kind`.
  static Bounds of(Kind kind);

  bool isFinite() const { return std::isfinite(lo) && std::isfinite(hi); }
  bool isEmpty() const { return lo > hi; }
  double magnitude() const { return std::max(-lo, hi); }
  bool contains(const Bounds &other) const { return lo <= other.lo && other.hi <= hi; }

  Bounds operator|(const Bounds &other) const {
    return {std::min(lo, other.lo), std::max(hi, other.hi)};
  }
  Bounds operator&(const Bounds &other) const {
    return {std::max(lo, other.lo), std::min(hi, other.hi)};
  }

  /// These bounds, or all of `kind` if such values may overflow it.
  Bounds storedAs(Kind kind) const;
  /// The range that keeps values of `kind` within these bounds, if they need one.
  std::optional<Range> rangeFor(Kind kind) const;

  double lo = -std::numeric_limits<double>::infinity();
  double hi = std::numeric_limits<double>::infinity();
};

/// The number of bits of an integer kind.
int widthOf(Kind kind);

struct Tensor {
  Kind kind() const { return tosaops::kindOf(value.getType()); }
  int64_t rank() const { return int64_t(shape.size()); }

  /// Whether the elements are known to lie in `domain`. A loose integer may be any.
  bool isWithin(const Bounds &domain) const {
    return domain.contains(bounds) && (!isLoose || isFloat(kind()) || !domain.isFinite());
  }

  mlir::Value value;
  Shape shape;
  Bounds bounds;
  /// Whether the specification may allow more than one value for an element.
  bool isLoose = false;
};

} // namespace lockstep::tosagen
