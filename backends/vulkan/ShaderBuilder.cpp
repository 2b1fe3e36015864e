#include "backends/vulkan/ShaderBuilder.h"

#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace lockstep {

Value ShaderBuilder::word(int64_t value) {
  return spirv::ConstantOp::create(*this, getI32Type(), getI32IntegerAttr(int32_t(value)));
}

Value ShaderBuilder::add(Value a, Value b) {
  return matchPattern(a, m_Zero()) ? b : spirv::IAddOp::create(*this, a, b);
}

Value ShaderBuilder::add(Value a, int64_t b) { return b == 0 ? a : add(a, word(b)); }

Value ShaderBuilder::scale(Value a, int64_t factor) {
  return factor == 1 ? a : spirv::IMulOp::create(*this, a, word(factor));
}

Value ShaderBuilder::bridge(Value value, Type type) {
  return value.getType() == type
             ? value
             : UnrealizedConversionCastOp::create(*this, type, value).getResult(0);
}

Type ShaderBuilder::bufferType() {
  return spirv::PointerType::get(
      spirv::StructType::get({spirv::RuntimeArrayType::get(getI32Type(), 4)}, {0}, {},
                             {{spirv::Decoration::Block, getUnitAttr()}}),
      spirv::StorageClass::StorageBuffer);
}

Value ShaderBuilder::pointerTo(Value buffer, Value address) {
  return spirv::AccessChainOp::create(*this, buffer, ValueRange{word(0), address});
}

void ShaderBuilder::repeat(Value count, function_ref<void(Value)> body) {
  buildLoop(
      /*isCounted=*/true,
      [&](Value trip) -> Value { return spirv::ULessThanOp::create(*this, trip, count); }, body);
}

void ShaderBuilder::loop(function_ref<Value()> test, Body body) {
  buildLoop(/*isCounted=*/false, [&](Value) { return test(); }, [&](Value) { body(); });
}

void ShaderBuilder::buildLoop(bool isCounted, function_ref<Value(Value)> test,
                              function_ref<void(Value)> body) {
  SmallVector<Value, 1> carried;
  if (isCounted)
    carried.push_back(word(0));
  Region &region =
      spirv::LoopOp::create(*this, TypeRange(), spirv::LoopControl::DontUnroll).getBody();
  InsertionGuard guard(*this);
  Block *entry = createBlock(&region);
  Block *header = createBlock(&region);
  Value trip = isCounted ? header->addArgument(getI32Type(), getLoc()) : Value();
  // A header cannot hold control flow of its own, which an arbitrary test may have.
  Block *testing = isCounted ? header : createBlock(&region);
  Block *working = createBlock(&region);
  Block *continuing = createBlock(&region);
  Block *merge = createBlock(&region);
  spirv::MergeOp::create(*this);

  setInsertionPointToEnd(entry);
  spirv::BranchOp::create(*this, header, carried);
  setInsertionPointToEnd(header);
  if (testing != header)
    spirv::BranchOp::create(*this, testing);
  setInsertionPointToEnd(testing);
  spirv::BranchConditionalOp::create(*this, test(trip), working, ValueRange(), merge, ValueRange());
  setInsertionPointToEnd(working);
  body(trip);
  spirv::BranchOp::create(*this, continuing);
  setInsertionPointToEnd(continuing);
  if (isCounted)
    carried.front() = add(trip, 1);
  spirv::BranchOp::create(*this, header, carried);
}

void ShaderBuilder::branch(Value condition, Body onTrue, Body onFalse) {
  Region &region =
      spirv::SelectionOp::create(*this, TypeRange(), spirv::SelectionControl::None).getBody();
  InsertionGuard guard(*this);
  Block *header = createBlock(&region);
  Block *merge = createBlock(&region);
  spirv::MergeOp::create(*this);
  auto side = [&](Body body) {
    if (!body)
      return merge;
    Block *block = createBlock(merge);
    body();
    spirv::BranchOp::create(*this, merge);
    return block;
  };
  Block *first = side(onTrue);
  Block *second = side(onFalse);
  setInsertionPointToEnd(header);
  spirv::BranchConditionalOp::create(*this, condition, first, ValueRange(), second, ValueRange());
}

} // namespace lockstep
