#include "lowerings/spirv_to_llvm/LLVMBuilder.h"

#include "lowerings/spirv_to_llvm/Types.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace lockstep::spirv_to_llvm {

LogicalResult LLVMBuilder::checkTypes() const {
  for (Type type : op->getResultTypes())
    if (!converter.convertType(type))
      return declineType(type);
  return success();
}

Value LLVMBuilder::constant(Type type, Attribute value) {
  return LLVM::ConstantOp::create(rewriter, loc, type, value);
}

Value LLVMBuilder::intConstant(Type type, int64_t value) {
  return constant(type, intAttr(type, value));
}

Value LLVMBuilder::floatConstant(Type type, double value) {
  return constant(type, floatAttr(type, value));
}

Value LLVMBuilder::compare(LLVM::ICmpPredicate predicate, Value lhs, Value rhs) {
  return LLVM::ICmpOp::create(rewriter, loc, predicate, lhs, rhs);
}

Value LLVMBuilder::compare(LLVM::FCmpPredicate predicate, Value lhs, Value rhs) {
  return LLVM::FCmpOp::create(rewriter, loc, predicate, lhs, rhs);
}

Value LLVMBuilder::equals(Value value, int64_t number) {
  return compare(LLVM::ICmpPredicate::eq, value, intConstant(value.getType(), number));
}

Value LLVMBuilder::select(Value condition, Value onTrue, Value onFalse) {
  return emit<LLVM::SelectOp>(onTrue.getType(), {condition, onTrue, onFalse});
}

Value LLVMBuilder::pickNumber(LLVM::FCmpPredicate predicate, Value x, Value y) {
  Value takeY =
      apply<LLVM::OrOp>({compare(predicate, y, x), compare(LLVM::FCmpPredicate::uno, x, x)});
  return select(takeY, y, x);
}

Value LLVMBuilder::resize(Value value, unsigned width, bool isSigned) {
  unsigned from = elementWidth(value.getType());
  if (from == width)
    return value;
  Type type = intType(value.getType(), width);
  if (from > width)
    return emit<LLVM::TruncOp>(type, value);
  return isSigned ? emit<LLVM::SExtOp>(type, value) : emit<LLVM::ZExtOp>(type, value);
}

Value LLVMBuilder::convertFloat(Value value, Type element) {
  Type type = withElementType(value.getType(), element);
  if (type == value.getType())
    return value;
  if (elementWidth(value.getType()) < elementWidth(type))
    return emit<LLVM::FPExtOp>(type, value);
  return emit<LLVM::FPTruncOp>(type, value);
}

SmallVector<Value> LLVMBuilder::split(Value value) {
  if (!isComposite(value.getType()))
    return {value};
  SmallVector<Value> components;
  for (int64_t index = 0, count = componentCount(value.getType()); index < count; ++index)
    components.push_back(extract(value, index));
  return components;
}

Value LLVMBuilder::join(Type type, Values components) {
  if (!isComposite(type))
    return components.front();
  Value result = emit<LLVM::PoisonOp>(type, {});
  for (size_t index = 0; index < components.size(); ++index)
    result = insert(result, index, components[index]);
  return result;
}

Value LLVMBuilder::extract(Value composite, int64_t index) {
  if (auto vector = dyn_cast<VectorType>(composite.getType()))
    return emit<LLVM::ExtractElementOp>(vector.getElementType(),
                                        {composite, intConstant(rewriter.getI32Type(), index)});
  return LLVM::ExtractValueOp::create(rewriter, loc, composite, ArrayRef(index));
}

Value LLVMBuilder::insert(Value composite, int64_t index, Value component) {
  if (isa<VectorType>(composite.getType()))
    return apply<LLVM::InsertElementOp>(
        {composite, component, intConstant(rewriter.getI32Type(), index)});
  return LLVM::InsertValueOp::create(rewriter, loc, composite, component, ArrayRef(index));
}

Value LLVMBuilder::splat(Type shape, Value scalar) {
  return join(withElementType(shape, scalar.getType()),
              SmallVector<Value>(componentCount(shape), scalar));
}

} // namespace lockstep::spirv_to_llvm
