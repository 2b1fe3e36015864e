// SPIR-V's variables and pointers. A pointer's offset counts elements.
#include "reference/Interpreter.h"
#include "reference/OpTable.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"

using namespace mlir;

namespace lockstep {
namespace {

/// The type that `pointer` points to; or null, if its values cannot be held.
Type pointeeOf(Decoder &decoder, Value pointer) {
  Type type = cast<spirv::PointerType>(pointer.getType()).getPointeeType();
  if (decoder.layout.supports(type))
    return type;
  decoder.unsupported("this pointee type");
  return {};
}

void variable(Decoder &decoder) {
  auto op = cast<spirv::VariableOp>(decoder.op);
  Type type = pointeeOf(decoder, op);
  if (!type)
    return;
  Slot initial = op.getInitializer() ? decoder.operand(0) : Slot();
  decoder.emit([initial, size = decoder.layout.sizeOf(type),
                pointer = decoder.result().data](Machine &machine) {
    *pointer = machine.allocate(size);
    if (Element *memory = machine.access(*pointer, size))
      std::copy_n(initial.data, initial.size, memory);
  });
}

void addressOf(Decoder &decoder) {
  auto op = cast<spirv::AddressOfOp>(decoder.op);
  auto global = decoder.interpreter.symbols.lookupNearestSymbolFrom<spirv::GlobalVariableOp>(
      op, op.getVariableAttr());
  if (!global || global.storageClass() != spirv::StorageClass::Private || global.getInitializer())
    return decoder.unsupported("a global variable that is not private, or has an initializer");
  if (Type type = pointeeOf(decoder, op))
    decoder.emit([global, size = decoder.layout.sizeOf(type), pointer = decoder.result().data](
                     Machine &machine) { *pointer = machine.global(global, size); });
}

void load(Decoder &decoder) {
  decoder.emit([pointer = decoder.operand(0).data, result = decoder.result()](Machine &machine) {
    if (Element *memory = machine.access(*pointer, result.size))
      result.assign({memory});
  });
}

void store(Decoder &decoder) {
  decoder.emit([pointer = decoder.operand(0).data, value = decoder.operand(1)](Machine &machine) {
    if (Element *memory = machine.access(*pointer, value.size))
      std::copy_n(value.data, value.size, memory);
  });
}

void copyMemory(Decoder &decoder) {
  Type type = pointeeOf(decoder, decoder.op->getOperand(0));
  if (!type)
    return;
  decoder.emit([target = decoder.operand(0).data, source = decoder.operand(1).data,
                size = decoder.layout.sizeOf(type)](Machine &machine) {
    Element *to = machine.access(*target, size);
    const Element *from = machine.access(*source, size);
    if (to && from && to != from)
      std::copy_n(from, size, to);
  });
}

/// Indices are signed. One that is out of bounds gives a pointer that must not be used.
void accessChain(Decoder &decoder) {
  auto op = cast<spirv::AccessChainOp>(decoder.op);
  Type type = pointeeOf(decoder, op.getBasePtr());
  if (!type)
    return;
  decoder.emitCopies(op.getBasePtr(), op.getResult());
  for (Value index : op.getIndices()) {
    // A struct's index is a constant, so the member's type is known.
    int64_t known = 0;
    if (Layout::isStruct(type))
      known = cast<IntegerAttr>(index.getDefiningOp()->getAttr("value")).getValue().getSExtValue();
    decoder.emit([type, layout = decoder.layout, position = decoder.slot(index).data,
                  width = decoder.layout.scalarOf(index.getType()).width,
                  pointer = decoder.result().data](Machine &) {
      int64_t at = llvm::SignExtend64(position->word, width);
      if (position->isPoison() || at < 0 || size_t(at) >= Layout::memberCount(type))
        *pointer = Element::poison();
      else
        pointer->word += layout.memberOf(type, at).offset;
    });
    type = decoder.layout.memberOf(type, known).type;
  }
}

} // namespace

void defineSpirvMemory(OpTable &table) {
  table.define("spirv.", nullptr,
               {
                   {"Variable", variable},
                   {"mlir.addressof", addressOf},
                   {"Load", load},
                   {"Store", store},
                   {"CopyMemory", copyMemory},
                   {"AccessChain", accessChain},
               });
}

} // namespace lockstep
