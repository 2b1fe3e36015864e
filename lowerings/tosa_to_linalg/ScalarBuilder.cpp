#include "lowerings/tosa_to_linalg/ScalarBuilder.h"

using namespace mlir;

namespace lockstep::tosa_to_linalg {

std::optional<int64_t> knownInt(Value value) {
  if (auto constant = value.getDefiningOp<arith::ConstantOp>())
    if (auto number = dyn_cast<IntegerAttr>(constant.getValue()))
      return number.getValue().getSExtValue();
  return std::nullopt;
}

Value ScalarBuilder::constant(Attribute value) {
  return arith::ConstantOp::create(rewriter, loc, cast<TypedAttr>(value));
}

Value ScalarBuilder::integer(Type type, int64_t value) {
  return constant(type.isIndex() ? rewriter.getIndexAttr(value) : intAttr(type, value));
}

Value ScalarBuilder::materialize(IntOperand operand, Type type) {
  return operand.value ? operand.value : integer(type, operand.number);
}

Value ScalarBuilder::simplify(StringRef name, Value lhs, IntOperand rhs,
                              std::optional<int64_t> neutral,
                              uint64_t (*evaluate)(uint64_t, uint64_t)) {
  std::optional<int64_t> left = knownInt(lhs), right = rhs.known();
  if (right && right == neutral)
    return lhs;
  if (left && right && evaluate)
    return integer(lhs.getType(), evaluate(*left, *right));
  return apply(name, {lhs, materialize(rhs, lhs.getType())});
}

Value ScalarBuilder::add(Value lhs, IntOperand rhs) {
  return simplify("arith.addi", lhs, rhs, 0, [](uint64_t x, uint64_t y) { return x + y; });
}

Value ScalarBuilder::sub(Value lhs, IntOperand rhs) {
  return simplify("arith.subi", lhs, rhs, 0, [](uint64_t x, uint64_t y) { return x - y; });
}

Value ScalarBuilder::mul(Value lhs, IntOperand rhs) {
  return simplify("arith.muli", lhs, rhs, 1, [](uint64_t x, uint64_t y) { return x * y; });
}

Value ScalarBuilder::div(Value lhs, IntOperand rhs) {
  return simplify("arith.divui", lhs, rhs, 1, [](uint64_t x, uint64_t y) { return y ? x / y : 0; });
}

Value ScalarBuilder::rem(Value lhs, IntOperand rhs) { return binary<arith::RemUIOp>(lhs, rhs); }

Value ScalarBuilder::bitAnd(Value lhs, IntOperand rhs) {
  return simplify("arith.andi", lhs, rhs, -1, [](uint64_t x, uint64_t y) { return x & y; });
}

Value ScalarBuilder::bitOr(Value lhs, IntOperand rhs) { return binary<arith::OrIOp>(lhs, rhs); }

Value ScalarBuilder::shiftLeft(Value lhs, IntOperand rhs) {
  return simplify("arith.shli", lhs, rhs, 0, nullptr);
}

Value ScalarBuilder::shiftRight(Value lhs, IntOperand rhs) {
  return simplify("arith.shrui", lhs, rhs, 0, nullptr);
}

Value ScalarBuilder::compare(IntPredicate predicate, Value lhs, IntOperand rhs) {
  return arith::CmpIOp::create(rewriter, loc, predicate, lhs, materialize(rhs, lhs.getType()));
}

Value ScalarBuilder::compare(FloatPredicate predicate, Value lhs, Value rhs) {
  return arith::CmpFOp::create(rewriter, loc, predicate, lhs, rhs);
}

Value ScalarBuilder::select(Value condition, Value onTrue, Value onFalse) {
  return emit<arith::SelectOp>(onTrue.getType(), {condition, onTrue, onFalse});
}

Value ScalarBuilder::resize(Value value, Type type, bool isUnsigned) {
  Type source = value.getType();
  type = withElementType(source, type);
  if (source == type)
    return value;
  if (std::optional<int64_t> number = knownInt(value))
    return integer(type, isUnsigned ? *number & llvm::maxUIntN(elementWidth(source)) : *number);
  if (source.isIndex() || type.isIndex())
    return emit<arith::IndexCastOp>(type, value);
  if (elementWidth(type) < elementWidth(source))
    return emit<arith::TruncIOp>(type, value);
  return isUnsigned ? emit<arith::ExtUIOp>(type, value) : emit<arith::ExtSIOp>(type, value);
}

Value ScalarBuilder::saturate(Value value, Type type, bool isUnsigned) {
  unsigned width = elementWidth(type);
  if (width < elementWidth(value.getType())) {
    int64_t highest = llvm::maxIntN(width + isUnsigned);
    value = binary<arith::MaxSIOp>(value, isUnsigned ? 0 : llvm::minIntN(width));
    value = binary<arith::MinSIOp>(value, highest);
  }
  return resize(value, type);
}

Value ScalarBuilder::addf(Value lhs, Value rhs) { return apply<arith::AddFOp>({lhs, rhs}); }
Value ScalarBuilder::subf(Value lhs, Value rhs) { return apply<arith::SubFOp>({lhs, rhs}); }
Value ScalarBuilder::mulf(Value lhs, Value rhs) { return apply<arith::MulFOp>({lhs, rhs}); }
Value ScalarBuilder::divf(Value lhs, Value rhs) { return apply<arith::DivFOp>({lhs, rhs}); }

} // namespace lockstep::tosa_to_linalg
