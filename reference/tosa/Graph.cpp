// TOSA's constants, control flow and variables.
#include "reference/Interpreter.h"
#include "reference/tensor/Variable.h"
#include "reference/tosa/Setup.h"

using namespace mlir;

namespace lockstep::tosaops {
namespace {

void constant(Decoder &decoder) {
  static const Operator &definition = *operatorNamed("const");
  if (!checkSignature(decoder, definition, decoder.op))
    return;
  std::shared_ptr<Tensor> tensor =
      tensorOf(decoder, decoder.op->getAttr("values"), decoder.op->getResult(0).getType());
  if (!tensor)
    return;
  if (const FloatFormat *format = decoder.resultScalar().format) {
    Accuracy accuracy(*format, decoder.environment, decoder.interpreter.machine().choice);
    for (Element &element : tensor->elements)
      element = accuracy.pass(element);
  }
  *decoder.result().tensor = std::move(tensor);
}

void emitJumpUnlessTrue(Decoder &decoder, Value condition, const Label *target) {
  auto type = cast<ShapedType>(condition.getType());
  if (type.hasStaticShape() && type.getNumElements() != 1)
    return decoder.illegal("the condition is not a single boolean");
  decoder.emitBranch([tensor = decoder.slot(condition).tensor, target](Machine &machine) {
    ArrayRef<Element> elements = (*tensor)->elements;
    if (elements.size() != 1 || elements[0].isPoison())
      machine.undefined("the condition is not a single known boolean");
    return machine.hasStopped() || elements[0].word ? nullptr : target;
  });
}

void pass(Decoder &decoder, ValueRange values, ValueRange targets) {
  if (values.size() != targets.size())
    return decoder.illegal("its regions do not take and give its operands and results");
  for (auto [value, target] : llvm::zip(values, targets))
    emitShapeCheck(decoder, value, target.getType());
  decoder.emitCopies(values, targets);
}

void ifThenElse(Decoder &decoder) {
  Operation *op = decoder.op;
  Label *otherwise = decoder.label();
  Label *after = decoder.label();
  auto decodeSide = [&](Region &region) {
    if (region.getNumArguments() > 0)
      pass(decoder, op->getOperands().drop_front(), region.getArguments());
    decoder.decodeRegion(region, [&](Operation *yield) {
      pass(decoder, yield->getOperands(), op->getResults());
      decoder.emitJump(after);
    });
  };
  emitJumpUnlessTrue(decoder, op->getOperand(0), otherwise);
  decodeSide(op->getRegion(0));
  decoder.place(otherwise);
  decodeSide(op->getRegion(1));
  decoder.place(after);
}

/// The condition only reads the carried values, which wait in the results' slots meanwhile.
void whileLoop(Decoder &decoder) {
  Operation *op = decoder.op;
  Region &condition = op->getRegion(0);
  Region &body = op->getRegion(1);
  Label *test = decoder.label();
  Label *after = decoder.label();
  pass(decoder, op->getOperands(), op->getResults());
  decoder.place(test);
  pass(decoder, op->getResults(), condition.getArguments());
  decoder.decodeRegion(condition, [&](Operation *yield) {
    emitJumpUnlessTrue(decoder, yield->getOperand(0), after);
  });
  pass(decoder, op->getResults(), body.getArguments());
  decoder.decodeRegion(body, [&](Operation *yield) {
    decoder.emit([next = decoder.slots(yield->getOperands()),
                  last = decoder.slots(op->getResults())](Machine &machine) {
      for (auto [to, from] : llvm::zip(next, last))
        if ((*to.tensor)->shape != (*from.tensor)->shape)
          machine.undefined("a loop changes the shape of a tensor");
    });
    pass(decoder, yield->getOperands(), op->getResults());
    decoder.emitJump(test);
  });
  decoder.place(after);
}

/// The variable that the current op names, if it is declared and may hold `value`.
std::optional<Variable> variableOf(Decoder &decoder, Value value) {
  Operation *op = decoder.op;
  if (!checkSignature(decoder, *operatorNamed(op->getName().stripDialect()), op))
    return std::nullopt;
  Operation *declaration = decoder.interpreter.symbols.lookupNearestSymbolFrom(
      op, op->getAttrOfType<StringAttr>("name"));
  auto type = cast<RankedTensorType>(value.getType());
  if (!declaration || declaration->getName().getStringRef() != "tosa.variable" ||
      declaration->getAttrOfType<TypeAttr>("type").getValue() != type.getElementType()) {
    decoder.illegal("no variable of this name and type is declared");
    return std::nullopt;
  }
  Dims shape;
  for (int64_t size :
       declaration->getAttrOfType<DenseIntElementsAttr>("var_shape").getValues<int64_t>())
    shape.push_back(size < 0 ? ShapedType::kDynamic : size);
  Attribute initial = declaration->getAttr("initial_value");
  return Variable{declaration, shape,
                  initial ? tensorOf(decoder, initial, type.clone(shape)) : nullptr};
}

void readVariable(Decoder &decoder) {
  if (std::optional<Variable> variable = variableOf(decoder, decoder.op->getResult(0)))
    variable->emitRead(decoder);
}

void writeVariable(Decoder &decoder) {
  if (std::optional<Variable> variable = variableOf(decoder, decoder.op->getOperand(0)))
    variable->emitWrite(decoder);
}

} // namespace

void defineGraph(OpTable &table) {
  table.define("tosa.", nullptr,
               {
                   {"const", constant},
                   {"cond_if", ifThenElse},
                   {"while_loop", whileLoop},
                   {"yield", nullptr},
                   {"variable_read", readVariable},
                   {"variable_write", writeVariable},
               });
}

} // namespace lockstep::tosaops
