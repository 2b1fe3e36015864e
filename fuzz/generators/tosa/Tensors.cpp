#include "fuzz/generators/tosa/Tensors.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace mlir;

namespace lockstep::tosagen {
namespace {

double largestOf(Kind kind) {
  switch (kind) {
  case Kind::F8E4M3:
    return 448;
  case Kind::F8E5M2:
    return 57344;
  case Kind::F16:
    return 65504;
  default:
    return 0x1p127;
  }
}

} // namespace

int64_t countOf(ArrayRef<Size> shape) { return llvm::product_of(valuesOf(shape)); }

Numbers valuesOf(ArrayRef<Size> shape) {
  return llvm::map_to_vector<6>(shape, [](Size size) { return size.value; });
}

RankedTensorType typeOf(Kind kind, ArrayRef<Size> shape, MLIRContext *context) {
  auto shown = [](Size size) { return size.isDynamic ? ShapedType::kDynamic : size.value; };
  return RankedTensorType::get(llvm::map_to_vector<6>(shape, shown),
                               tosaops::typeOf(kind, context));
}

Shape anyShape(Choices &choices, int64_t rank) {
  Shape shape(rank);
  int64_t room = choices.pick({4, 12, 18, 24, 36});
  for (int64_t axis : anyOrder(choices, rank)) {
    int64_t size = choices.percent(rank < 3 ? 25 : 4) ? choices.between(5, 17)
                                                      : choices.pick({1, 1, 2, 2, 2, 3, 3, 4, 5});
    room /= shape[axis].value = std::min(size, room);
  }
  return shape;
}

Shape shapeHolding(Choices &choices, int64_t count, int64_t rank) {
  Shape shape(rank);
  for (int64_t factor = 2; count > 1; ++factor)
    for (; count % factor == 0; count /= factor)
      shape[choices.below(rank)].value *= factor;
  return shape;
}

Numbers anyOrder(Choices &choices, int64_t count) {
  Numbers order;
  for (int64_t next = 0; next < count; ++next)
    order.insert(order.begin() + choices.below(next + 1), next);
  return order;
}

int widthOf(Kind kind) {
  constexpr std::array widths = {1, 4, 8, 16, 32, 48};
  return widths[int(kind) - int(Kind::Bool)];
}

Bounds Bounds::of(Kind kind) {
  if (isFloat(kind))
    return {};
  if (kind == Kind::Bool)
    return {0, 1};
  double half = std::ldexp(1.0, widthOf(kind) - 1);
  return kind == Kind::I4 ? around(half - 1) : Bounds{-half, half - 1};
}

Bounds Bounds::storedAs(Kind kind) const {
  return (isFloat(kind) ? around(largestOf(kind)) : of(kind)).contains(*this) ? *this : of(kind);
}

std::optional<Range> Bounds::rangeFor(Kind kind) const {
  // TOSA's i4 lacks the least value of MLIR's.
  if (contains(of(kind)) && kind != Kind::I4)
    return std::nullopt;
  if (isFloat(kind))
    return Range::floats(lo, hi);
  Bounds held = *this & of(kind);
  return Range::integers(int64_t(held.lo), int64_t(held.hi));
}

} // namespace lockstep::tosagen
