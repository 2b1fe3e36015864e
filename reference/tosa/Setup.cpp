#include "reference/tosa/Setup.h"

#include "reference/Interpreter.h"
#include "reference/Values.h"
#include "reference/tosa/Dialect.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace mlir;

namespace lockstep {
namespace tosaops {
namespace {

/// An operator that has been set up.
struct Plan {
  Kernel kernel;
  Dims shape;
  const char *error = nullptr;
  const char *unpredictable = nullptr;
};

ArrayRef<Element> elementsOf(const Slot &slot) {
  return slot.tensor ? ArrayRef((*slot.tensor)->elements) : ArrayRef(slot.data, slot.size);
}

Plan planOf(Setup setup, const Prepare &prepare) {
  for (unsigned i = 0; i < setup.operandCount(); ++i)
    setup.require(!llvm::is_contained(setup.shape(i), 0), "a tensor is empty");
  Kernel kernel = setup.hasFailed() ? nullptr : prepare(setup);
  return {std::move(kernel), std::move(setup.resultShape), setup.error, setup.unpredictable};
}

void execute(Machine &machine, const Plan &plan, ArrayRef<Slot> operands,
             ArrayRef<Output> results) {
  if (plan.unpredictable || plan.error)
    return machine.undefined(plan.unpredictable ? plan.unpredictable : plan.error);
  SmallVector<const Element *, 5> in;
  for (const Slot &slot : operands)
    in.push_back(elementsOf(slot).data());
  Call call = {machine, in, {}, countOf(plan.shape)};
  for (auto [index, result] : llvm::enumerate(results))
    call.out[index] = result.create(machine, plan.shape);
  if (!machine.hasStopped())
    plan.kernel(call);
}

/// Whether the setup is the same in every run.
bool isFixed(const Operator &definition, Operation *op) {
  return llvm::all_of(op->getOpOperands(), [&](OpOperand &operand) {
    if (definition.operand(operand.getOperandNumber()).isCompileTime) {
      Operation *source = operand.get().getDefiningOp();
      // A constant in another block may not have been decoded yet.
      return source && source->hasTrait<OpTrait::ConstantLike>() &&
             (source->getBlock()->isEntryBlock() || source->getBlock() == op->getBlock());
    }
    return cast<ShapedType>(operand.get().getType()).hasStaticShape();
  });
}

void decodeOperator(Decoder &decoder, const Operator &definition, const Prepare &prepare) {
  Operation *op = decoder.op;
  const Signature *signature = checkSignature(decoder, definition, op);
  if (!signature)
    return;
  SmallVector<Slot> operands = decoder.slots(op->getOperands());
  SmallVector<Output, 1> results;
  for (unsigned i = 0; i < op->getNumResults(); ++i)
    results.emplace_back(decoder, i);
  const Environment &environment = decoder.environment;
  if (!isFixed(definition, op))
    return decoder.emit([=, &environment, &prepare](Machine &machine) {
      execute(machine, planOf({op, *signature, operands, environment, machine.choice}, prepare),
              operands, results);
    });
  const bool &choice = decoder.interpreter.machine().choice;
  Plan plan = planOf({op, *signature, operands, environment, choice}, prepare);
  if (plan.error)
    return decoder.illegal(plan.error);
  decoder.emit([plan = std::move(plan), operands, results](Machine &machine) {
    execute(machine, plan, operands, results);
  });
}

} // namespace

ArrayRef<int64_t> Setup::shape(unsigned operand) const {
  auto type = dyn_cast<RankedTensorType>(op->getOperand(operand).getType());
  if (!type)
    return {};
  return type.hasStaticShape() ? type.getShape() : ArrayRef((*operands[operand].tensor)->shape);
}

Scalar Setup::scalar(unsigned operand) const {
  return Layout(environment.indexWidth).scalarOf(op->getOperand(operand).getType());
}

Scalar Setup::resultScalar() const {
  return Layout(environment.indexWidth).scalarOf(op->getResult(0).getType());
}

const FloatFormat &Setup::accumulator() const {
  return *FloatFormat::get(signature.accumulator == Kind::F16 ? APFloat::IEEEhalf()
                                                              : APFloat::IEEEsingle());
}

ArrayRef<Element> Setup::elements(unsigned operand) const { return elementsOf(operands[operand]); }

Dims Setup::integers(unsigned operand) {
  return llvm::map_to_vector<6>(elements(operand),
                                [&, width = scalar(operand).width](const Element &element) {
                                  require(!element.isPoison(), "a parameter is unknown");
                                  return signedOf(element, width);
                                });
}

Dims Setup::extents(unsigned operand, size_t length) {
  Dims numbers = integers(operand);
  errorIf(numbers.size() != length, "a shape operand has the wrong length");
  errorIf(!llvm::all_of(numbers, llvm::isInt<32>), "a size exceeds every level");
  return hasFailed() ? Dims(length) : numbers;
}

int64_t Setup::single(unsigned operand) {
  ArrayRef<Element> all = elements(operand);
  errorIf(all.size() != 1, "a parameter must have one element");
  if (!scalar(operand).format)
    return integers(operand)[0];
  FloatSet value = FloatSet::load(all[0]);
  require(!value.any, "a parameter is unknown");
  errorIf(value.nan || value.largestMagnitude() != 0, "the zero point of a float must be zero");
  return 0;
}

int64_t Setup::zeroPoint(unsigned operand) {
  int64_t value = single(operand);
  errorIf(value != 0 && scalar(operand).width != 8, "only i8 may have a zero point");
  return value;
}

bool Setup::flag(StringRef name) const {
  auto value = dyn_cast_or_null<BoolAttr>(op->getInherentAttr(name).value_or(nullptr));
  return value && value.getValue();
}

Dims Setup::list(StringRef name) {
  Attribute value = *op->getInherentAttr(name);
  Dims numbers;
  if (auto narrow = dyn_cast<DenseI32ArrayAttr>(value))
    llvm::append_range(numbers, narrow.asArrayRef());
  else
    llvm::append_range(numbers, cast<DenseI64ArrayAttr>(value).asArrayRef());
  errorIf(!llvm::all_of(numbers, llvm::isInt<32>), "a size exceeds every level");
  return numbers;
}

size_t Setup::axis() {
  auto axis = size_t(cast<IntegerAttr>(*op->getInherentAttr("axis")).getInt());
  errorIf(axis >= shape(0).size(), "there is no such axis");
  return hasFailed() ? 0 : axis;
}

bool Setup::ignoresNaN() const { return modeOf(op, "nan_mode") == "IGNORE"; }

void Setup::errorIf(bool condition, const char *why) {
  if (condition && !hasFailed())
    error = why;
}

void Setup::require(bool condition, const char *why) {
  if (!condition && !hasFailed())
    unpredictable = why;
}

void Setup::yield(ArrayRef<int64_t> shape) {
  resultShape.assign(shape.begin(), shape.end());
  for (Type type : op->getResultTypes())
    errorIf(!fitsShape(shape, cast<ShapedType>(type).getShape()),
            "the result does not have the shape that the operands give");
  require(!llvm::is_contained(shape, 0), "a tensor is empty");
}

const Signature *checkSignature(Decoder &decoder, const Operator &definition, Operation *op) {
  const Signature *signature = definition.match(op);
  if (!signature)
    decoder.illegal(
        "TOSA 1.0 does not define it for the types " +
        toText(FunctionType::get(op->getContext(), op->getOperandTypes(), op->getResultTypes())));
  return signature;
}

void defineOperators(OpTable &table,
                     std::initializer_list<std::pair<StringRef, Prepare>> definitions) {
  for (const auto &[name, prepare] : definitions)
    table.define("tosa.", nullptr,
                 {{name, [definition = operatorNamed(name), prepare](Decoder &decoder) {
                     decodeOperator(decoder, *definition, prepare);
                   }}});
}

} // namespace tosaops

void defineTosa(OpTable &table) {
  using namespace tosaops;
  for (auto define : {defineElementwise, defineConversions, defineConvolutions, defineReductions,
                      defineMovement, defineImages, defineGraph, defineShapes})
    define(table);
}

} // namespace lockstep
