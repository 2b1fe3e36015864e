#include "reference/tensor/Variable.h"

#include "reference/Interpreter.h"
#include "reference/OpTable.h"

using namespace mlir;

namespace lockstep {
namespace {

/// A global without a value starts as poison.
Variable programGlobal(Decoder &decoder) {
  Operation *global = decoder.interpreter.symbols.lookupNearestSymbolFrom(
      decoder.op, decoder.op->getAttrOfType<SymbolRefAttr>("global"));
  if (!global) {
    decoder.unsupported("a global that is not declared");
    return {};
  }
  Type type = global->getAttrOfType<TypeAttr>("type").getValue();
  Attribute value = global->getAttr("value");
  auto tensor = dyn_cast<RankedTensorType>(type);
  bool isSized = !tensor || tensor.hasStaticShape();
  return {global, tensor ? Dims(tensor.getShape()) : Dims(),
          value || isSized ? tensorOf(decoder, value, type) : nullptr};
}

void load(Decoder &decoder) { programGlobal(decoder).emitRead(decoder); }
void store(Decoder &decoder) { programGlobal(decoder).emitWrite(decoder); }

} // namespace

void Variable::emitRead(Decoder &decoder) const {
  decoder.emit([declaration = declaration, initial = initial, result = decoder.result(),
                type = decoder.op->getResult(0).getType()](Machine &machine) {
    std::shared_ptr<const Tensor> value = machine.variables.lookup_or(declaration, initial);
    if (!value)
      return machine.undefined("a variable is read before it is written");
    if (!result.tensor)
      llvm::copy(value->elements, result.data);
    else if (fitsShape(value->shape, cast<ShapedType>(type).getShape()))
      *result.tensor = std::move(value);
    else
      machine.undefined("a variable has another shape");
  });
}

void Variable::emitWrite(Decoder &decoder) const {
  decoder.emit([declaration = declaration, shape = shape,
                value = decoder.operand(0)](Machine &machine) {
    if (value.tensor && !fitsShape((*value.tensor)->shape, shape))
      return machine.undefined("a variable has another shape");
    machine.variables[declaration] =
        value.tensor ? *value.tensor
                     : std::make_shared<Tensor>(Tensor{{}, {value.data, value.data + value.size}});
  });
}

void defineMlProgram(OpTable &table) {
  table.define("ml_program.", nullptr,
               {{"global_load", load}, {"global_load_const", load}, {"global_store", store}});
}

} // namespace lockstep
