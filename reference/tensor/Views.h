// The ops that take a part of a tensor or a memref, or regroup its dimensions, as new layouts.
#pragma once

#include "reference/tensor/Operands.h"

namespace lockstep {

/// The box that the current op's offsets, sizes and strides name.
class Box {
public:
  /// `type` is that of the part, which may lack some unit dimensions.
  Box(Decoder &decoder, mlir::Type type);

  /// That part of `whole`. Out of bounds is undefined.
  Strided within(Machine &machine, const Strided &whole) const;

private:
  Indices offsets;
  Indices sizes;
  Indices strides;
  Dims kept;
};

/// The shape that the current `expand_shape` or `collapse_shape` op gives, on a tensor or a memref.
class Regrouping {
public:
  explicit Regrouping(Decoder &decoder);

  /// `from`, regrouped. Sizes that do not multiply up, or strides that cannot merge, are undefined.
  Strided apply(Machine &machine, const Strided &from) const;

private:
  /// How many dimensions of the higher rank make each one of the lower.
  Dims groups;
  std::optional<Indices> expanded;
};

} // namespace lockstep
