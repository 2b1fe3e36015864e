// Draws the ways in which a sparse tensor is stored.
#pragma once

#include "fuzz/Choices.h"

#include "mlir/IR/Attributes.h"

namespace lockstep::sparsegen {

struct Axis {
  int64_t size = 1;
  /// The size of the blocks that the axis is cut into, which divides `size`; 0 if it is whole.
  int64_t block = 0;
  /// Axes are stored from the least depth to the greatest.
  unsigned depth = 0;
};

enum class Source {
  /// The input search keeps to what the encoding declares.
  Argument,
  /// The program may store any entries, so the encoding must have room for all.
  Computed,
};

/// An encoding for a tensor with at least one axis.
mlir::Attribute drawEncoding(mlir::MLIRContext *context, Choices &choices,
                             llvm::ArrayRef<Axis> axes, Source source);

} // namespace lockstep::sparsegen
