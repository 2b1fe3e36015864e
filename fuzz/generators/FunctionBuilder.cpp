#include "fuzz/generators/FunctionBuilder.h"

#include "backends/Inspect.h"
#include "oracles/Program.h"
#include "reference/Values.h"

using namespace mlir;

namespace lockstep {

/// Past this many arguments, only those with a range are added.
constexpr unsigned usualArguments = 6;

static bool canBeConstant(Type type) {
  return isa<VectorType, RankedTensorType>(type) || type.isIntOrIndexOrFloat();
}

unsigned widthOf(Type type) { return Layout(32).scalarOf(type).width; }

Location Workshop::nextLocation() {
  if (!file)
    file = StringAttr::get(module.getContext(), "generated");
  return FileLineColLoc::get(file, ++lines, 1);
}

FunctionBuilder::FunctionBuilder(Workshop &workshop)
    : workshop(workshop), choices(workshop.choices), builder(workshop.module.getContext()) {
  builder.setInsertionPointToEnd(&body.emplaceBlock());
}

Value FunctionBuilder::find(function_ref<bool(Type)> fits) {
  SmallVector<Value, 32> used;
  SmallVector<Value, 16> unused;
  for (Value value : scope)
    if (fits(value.getType()))
      (value.use_empty() ? static_cast<SmallVectorImpl<Value> &>(unused) : used).push_back(value);
  if (!unused.empty() && (used.empty() || choices.percent(70)))
    return choices.pick(unused);
  return used.empty() ? Value() : choices.pick(used);
}

Value FunctionBuilder::pick(Type type) {
  if (canBeConstant(type) && choices.percent(workshop.constantShare))
    if (Value value = allowedConstant(type, std::nullopt))
      return value;
  Value known = find([&](Type each) { return each == type; });
  if (known && (body.getNumArguments() >= usualArguments || choices.percent(75)))
    return known;
  Value fresh = argument(type);
  // Arguments stay in scope everywhere, so they go to the front.
  scope.insert(scope.begin(), fresh);
  ++arguments;
  return fresh;
}

Value FunctionBuilder::pickIn(Type type, const Range &range) {
  if (canBeConstant(type) && choices.percent(workshop.constantShare + 10))
    if (Value value = allowedConstant(type, range))
      return value;
  return argument(type, range);
}

/// Only what was declined counts. A finding about one constant must not keep out all the others.
Value FunctionBuilder::allowedConstant(Type type, const std::optional<Range> &range) {
  Value value = constant(type, range);
  Feature feature = workshop.target.featuresOf(value.getDefiningOp()).opOnTypes;
  return workshop.steering.allowsType(feature) ? value : Value();
}

Value FunctionBuilder::argument(Type type, const std::optional<Range> &range,
                                ArrayRef<int64_t> sizes) {
  SmallVector<NamedAttribute, 2> attributes;
  if (range)
    attributes.emplace_back(hints::range, range->toAttribute(builder.getContext()));
  if (auto tensor = dyn_cast<RankedTensorType>(type); tensor && !tensor.hasStaticShape())
    attributes.emplace_back(hints::shape, builder.getDenseI64ArrayAttr(sizes));
  argumentHints.push_back(builder.getDictionaryAttr(attributes));
  return body.addArgument(type, location());
}

Value FunctionBuilder::constant(Type type, const std::optional<Range> &range) {
  // An `index` constant must mean the same at either width.
  Layout layout(32);
  EdgeValues values(choices);
  SmallVector<Element, 4> elements(layout.sizeOf(type));
  values.fill(layout.runsOf(type), values.anyStyle(), range, elements.data());
  if (layout.scalarOf(type).size() == 1 && choices.percent(40))
    llvm::fill(elements, Element(elements.front()));
  return constantOf(toAttribute(elements, type, layout), type);
}

Value FunctionBuilder::constantOf(Attribute value, Type type) {
  return create(workshop.constantOp, {}, type, NamedAttribute(workshop.constantAttribute, value))
      ->getResult(0);
}

Value FunctionBuilder::integer(Type type, int64_t value) {
  Layout layout(64);
  Scalar scalar = layout.scalarOf(type);
  Attribute element = IntegerAttr::get(scalar.type, APInt(64, value).sextOrTrunc(scalar.width));
  auto shaped = dyn_cast<ShapedType>(type);
  return constant(cast<TypedAttr>(shaped ? DenseElementsAttr::get(shaped, element) : element));
}

SmallVector<Value> FunctionBuilder::operandsFor(FunctionOpInterface callee) {
  SmallVector<Value> operands;
  for (auto [index, type] : llvm::enumerate(callee.getArgumentTypes())) {
    Attribute range = callee.getArgAttr(index, hints::range);
    operands.push_back(range ? pickIn(type, *Range::fromAttribute(range)) : pick(type));
  }
  callee.removeArgAttrsAttr();
  return operands;
}

Operation *FunctionBuilder::create(StringRef name, ValueRange operands, TypeRange results,
                                   ArrayRef<NamedAttribute> attributes) {
  return builder.create(OperationState(location(), name, operands, results, attributes));
}

Operation *FunctionBuilder::add(StringRef name, ValueRange operands, TypeRange results,
                                ArrayRef<NamedAttribute> attributes) {
  Operation *op = create(name, operands, results, attributes);
  return offer(op) ? op : nullptr;
}

bool FunctionBuilder::offer(Operation *op) {
  if (!isAllowed(op)) {
    op->walk([&](Operation *inner) {
      workshop.ops -= inner != op && workshop.ops > 0 && isComputation(inner);
    });
    op->erase();
    return false;
  }
  ++workshop.ops;
  llvm::append_range(scope, op->getResults());
  return true;
}

void FunctionBuilder::within(Block *block, function_ref<void()> fill) {
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToEnd(block);
  size_t outer = scope.size() - arguments;
  llvm::append_range(scope, block->getArguments());
  ++depth;
  fill();
  --depth;
  scope.truncate(outer + arguments);
}

SmallVector<Value> FunctionBuilder::unusedValues() {
  SmallVector<Value> unused;
  for (Value value : llvm::drop_begin(scope, arguments))
    if (value.use_empty())
      unused.push_back(value);
  if (unused.empty())
    unused.push_back(scope.empty() ? pick(builder.getI32Type()) : scope.back());
  return unused;
}

void FunctionBuilder::dropUnused() {
  body.walk([&](Operation *op) {
    if (op->getNumOperands() == 0 && op->use_empty() && op->hasTrait<OpTrait::ConstantLike>())
      op->erase();
  });
  for (unsigned index = body.getNumArguments(); index-- > 0;) {
    if (!body.getArgument(index).use_empty())
      continue;
    body.eraseArgument(index);
    argumentHints.erase(argumentHints.begin() + index);
  }
}

} // namespace lockstep
