// Scalars for inputs and constants.
#pragma once

#include "fuzz/Choices.h"
#include "reference/Layout.h"

#include "mlir/IR/BuiltinAttributes.h"

namespace lockstep {

/// A family of values. One value's elements share a style, so that a whole vector or tensor can be,
/// say, a valid shift count.
enum class Style {
  /// 0, ±1, extremes, powers of two and their neighbours; NaN, infinities, subnormals and ties.
  Edge,
  /// Any bits.
  Random,
  /// Any magnitude, evenly by exponent; floats stay far from overflow.
  Spread,
  /// Near zero, of either sign.
  Small,
  /// From 0 to a type's width; positive floats.
  Count,
  /// 0 or 1; floats between them.
  Tiny,
};

constexpr size_t styleCount = size_t(Style::Tiny) + 1;

/// Where values should lie; see `hints::range`.
struct Range {
  static Range integers(int64_t lo, int64_t hi) { return {.lo = lo, .hi = hi}; }
  static Range floats(double lo, double hi) {
    return {.isFloat = true, .least = lo, .greatest = hi};
  }
  static std::optional<Range> fromAttribute(mlir::Attribute attribute);
  mlir::Attribute toAttribute(mlir::MLIRContext *context) const;

  bool isFloat = false;
  int64_t lo = 0;
  int64_t hi = 0;
  double least = 0;
  double greatest = 0;
};

class EdgeValues {
public:
  explicit EdgeValues(Choices &choices) : choices(choices) {}

  Style anyStyle();

  /// Fills `to` with the scalars of `runs`, in `range` if there is one.
  void fill(llvm::ArrayRef<Run> runs, Style style, const std::optional<Range> &range, Element *to);

  /// The integer widths and the constants of the program at hand, which are edges too.
  llvm::SmallVector<unsigned, 4> widths;
  llvm::SmallVector<uint64_t, 16> constants;

private:
  uint64_t integer(unsigned width, Style style);
  uint64_t integerIn(unsigned width, Style style, const Range &range);
  double real(const FloatFormat &format, Style style);
  double realIn(const FloatFormat &format, Style style, const Range &range);
  void wide(const Scalar &scalar, Style style, Element *to);

  Choices &choices;
};

} // namespace lockstep
