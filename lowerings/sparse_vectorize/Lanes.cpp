#include "lowerings/sparse_vectorize/Lanes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace lockstep::sparse_vectorize {

VectorType Lanes::typeOf(Type element) const {
  return VectorType::get(options.vectorLength, element, options.enableVLAVectorization);
}

Value Lanes::constant(Type element, int number) const {
  Attribute value = isa<FloatType>(element) ? Attribute(builder.getFloatAttr(element, number))
                                            : builder.getIntegerAttr(element, number);
  return arith::ConstantOp::create(builder, DenseElementsAttr::get(typeOf(element), value));
}

Value Lanes::broadcast(Value scalar) const {
  return vector::BroadcastOp::create(builder, typeOf(scalar.getType()), scalar);
}

Value Lanes::numbers() const {
  return vector::StepOp::create(builder, typeOf(builder.getIndexType()));
}

Value Lanes::allOf(Value value) const {
  if (Value known = vectors.lookupOrNull(value))
    return known;
  Value first = broadcast(firstOf(value));
  return plan.isUniform(value) ? first : arith::AddIOp::create(builder, first, numbers());
}

} // namespace lockstep::sparse_vectorize
