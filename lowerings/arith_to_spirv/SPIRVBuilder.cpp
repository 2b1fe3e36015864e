#include "lowerings/arith_to_spirv/SPIRVBuilder.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace lockstep::arith_to_spirv {
namespace {

/// Returns whether the target has `type`. MLIR's converter lets some types through that it lacks.
bool isAvailable(const spirv::TargetEnv &environment, Type type) {
  if (auto array = dyn_cast<spirv::ArrayType>(type))
    return isAvailable(environment, array.getElementType());
  if (auto vector = dyn_cast<VectorType>(type))
    return (vector.getNumElements() <= 4 || environment.allows(spirv::Capability::Vector16)) &&
           isAvailable(environment, vector.getElementType());
  return type.isIntOrFloat() &&
         (!type.isInteger(64) || environment.allows(spirv::Capability::Int64));
}

bool hasFastMath(Operation *op, arith::FastMathFlags flag) {
  auto interface = dyn_cast<arith::ArithFastMathInterface>(op);
  arith::FastMathFlagsAttr flags = interface ? interface.getFastMathFlagsAttr() : nullptr;
  return flags && bitEnumContainsAll(flags.getValue(), flag);
}

} // namespace

bool isBool(Type type) { return getElementTypeOrSelf(type).isInteger(1); }

LogicalResult SPIRVBuilder::checkTypes() const {
  bool isConstant = isa<arith::ConstantOp>(op) ||
                    (isa<arith::BitcastOp>(op) && matchPattern(op->getOperand(0), m_Constant()));
  bool onlyMovesBits = isConstant || isa<arith::BitcastOp, arith::SelectOp>(op);
  auto check = [&](Type type) {
    Type converted = converter.convertType(type);
    auto vector = dyn_cast<VectorType>(type);
    if (!converted || !isAvailable(environment(), converted) || (vector && vector.isScalable()))
      return declineType(type);
    if (isa<spirv::ArrayType>(converted) && !isConstant)
      return decline("a tensor can only be a constant");
    if (isa<FloatType>(getElementTypeOrSelf(type)) && !onlyMovesBits &&
        !isa<FloatType>(getElementTypeOrSelf(converted)))
      return decline("an 8-bit float can only be a constant, bit-cast or selected");
    return success();
  };
  for (TypeRange types : {TypeRange(op->getOperandTypes()), TypeRange(op->getResultTypes())})
    for (Type type : types)
      if (failed(check(type)))
        return failure();
  return success();
}

const spirv::TargetEnv &SPIRVBuilder::environment() const {
  return static_cast<const SPIRVTypeConverter &>(converter).getTargetEnv();
}

bool SPIRVBuilder::isKernel() const {
  return environment().allows(spirv::Capability::Kernel) &&
         !environment().allows(spirv::Capability::Shader);
}

bool SPIRVBuilder::assumesNoNaNs() const { return hasFastMath(op, arith::FastMathFlags::nnan); }

bool SPIRVBuilder::ignoresSignOfZero() const { return hasFastMath(op, arith::FastMathFlags::nsz); }

unsigned SPIRVBuilder::sourceWidth(Type type) const {
  Type element = getElementTypeOrSelf(type);
  return elementWidth(element.isIndex() ? converter.convertType(element) : element);
}

unsigned SPIRVBuilder::operandWidth() const { return sourceWidth(op->getOperand(0).getType()); }

Value SPIRVBuilder::constant(Type type, Attribute value) {
  return spirv::ConstantOp::create(rewriter, loc, type, value);
}

Value SPIRVBuilder::intConstant(Type type, int64_t value) {
  return constant(type, intAttr(type, value));
}

Value SPIRVBuilder::floatConstant(Type type, double value) {
  return constant(type, floatAttr(type, value));
}

Value SPIRVBuilder::floatConstant(Type type, const APFloat &value) {
  return constant(type, splatAttr(type, FloatAttr::get(getElementTypeOrSelf(type), value)));
}

Value SPIRVBuilder::test(StringRef name, Values inputs) {
  return emit(name, intType(inputs.front().getType(), 1), inputs);
}

Value SPIRVBuilder::select(Value condition, Value onTrue, Value onFalse) {
  return emit<spirv::SelectOp>(onTrue.getType(), {condition, onTrue, onFalse});
}

Value SPIRVBuilder::boolToNumber(Value condition, Type type, int onTrue) {
  bool isFloat = isa<FloatType>(getElementTypeOrSelf(type));
  Value zero = isFloat ? floatConstant(type, 0) : intConstant(type, 0);
  return select(condition, isFloat ? floatConstant(type, onTrue) : intConstant(type, onTrue), zero);
}

Value SPIRVBuilder::extend(Value value, unsigned width, Sign sign) {
  Type type = value.getType();
  if (isBool(type))
    return boolToNumber(value, intType(type, 32), sign == Sign::Signed ? -1 : 1);
  if (width == elementWidth(type))
    return value;
  if (sign == Sign::Unsigned)
    return apply<spirv::BitwiseAndOp>(value, llvm::maxUIntN(width));
  Value spare = intConstant(type, elementWidth(type) - width);
  return apply<spirv::ShiftRightArithmeticOp>(
      {apply<spirv::ShiftLeftLogicalOp>({value, spare}), spare});
}

Value SPIRVBuilder::extendOperand(unsigned index, Sign sign) {
  return extend(operands[index], operandWidth(), sign);
}

Value SPIRVBuilder::resize(Value value, Type type, Sign sign) {
  if (value.getType() == type)
    return value;
  if (isBool(type))
    return test<spirv::INotEqualOp>(
        {intConstant(value.getType(), 0), apply<spirv::BitwiseAndOp>(value, 1)});
  return sign == Sign::Signed ? emit<spirv::SConvertOp>(type, value)
                              : emit<spirv::UConvertOp>(type, value);
}

Value SPIRVBuilder::convertFloat(Value value, Type element) {
  Type type = withElementType(value.getType(), element);
  return type == value.getType() ? value : emit<spirv::FConvertOp>(type, value);
}

Value SPIRVBuilder::bitcast(Value value, Type type) {
  return type == value.getType() ? value : emit<spirv::BitcastOp>(type, value);
}

} // namespace lockstep::arith_to_spirv
