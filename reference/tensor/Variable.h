// Global variables that hold whole values, as TOSA and `ml_program` have them.
#pragma once

#include "reference/tensor/Operands.h"

namespace lockstep {

/// Each run starts from the initial value.
struct Variable {
  mlir::Operation *declaration;
  /// May have dynamic dimensions.
  Dims shape;
  /// If null, a read before the first write is undefined.
  std::shared_ptr<const Tensor> initial;

  /// Into the current op's result.
  void emitRead(Decoder &decoder) const;
  /// From the current op's first operand.
  void emitWrite(Decoder &decoder) const;
};

} // namespace lockstep
