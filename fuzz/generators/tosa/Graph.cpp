#include "fuzz/generators/tosa/Graph.h"

#include "fuzz/generators/Resources.h"
#include "fuzz/generators/tosa/Dialect.h"
#include "mlir/IR/Matchers.h"
#include "oracles/Program.h"

using namespace mlir;

namespace lockstep::tosagen {
Habits::Habits(Choices &choices)
    : runTimeShare(choices.pick({0, 0, 0, 30, 100})), tameShare(choices.pick({0, 30, 60, 90})),
      splatShare(choices.pick({0, 0, 100})), resourceShare(choices.percent(10) ? 75 : 0) {
  // What every Vulkan device can run.
  if (choices.percent(10))
    return;
  for (auto [kind, share] : {std::pair(Kind::I4, 40),
                             {Kind::I48, 70},
                             {Kind::F16, 60},
                             {Kind::BF16, 40},
                             {Kind::F8E4M3, 15},
                             {Kind::F8E5M2, 15}})
    if (choices.percent(share))
      kinds.push_back(kind);
  if (choices.percent(35)) {
    dynamicBatchShare = choices.pick({40, 100});
    dynamicShare = choices.pick({0, 30, 60});
  }
}

Graph::Graph(Workshop &workshop, unsigned goal)
    : function(workshop), choices(workshop.choices), context(workshop.module.getContext()),
      habits(choices), goal(goal) {}

std::optional<Tensor> Graph::find(function_ref<bool(const Tensor &)> fits) {
  SmallVector<const Tensor *, 16> found;
  for (const Tensor &tensor : scope)
    if (fits(tensor))
      found.append(tensor.value.use_empty() ? 6 : 1, &tensor);
  return found.empty() ? std::nullopt : std::optional(*choices.pick(found));
}

Tensor Graph::fresh(Kind kind, Shape shape, Bounds domain, Value beside) {
  if (kind != Kind::Bool && choices.percent(habits.tameShare)) {
    int64_t exponent = choices.between(0, isFloat(kind) ? 5 : std::min(widthOf(kind) - 1, 20));
    if (Bounds tame = domain & Bounds::around(std::ldexp(1.0, int(exponent))); !tame.isEmpty())
      domain = tame;
  }
  if (function.isNested() ||
      choices.percent(beside && matchPattern(beside, m_Constant())
                          ? 75
                          : function.workshop.constantShare + 5 + habits.resourceShare / 3)) {
    Tensor made = constant(kind, std::move(shape), domain);
    if (Operation *op = made.value.getDefiningOp(); choices.percent(habits.resourceShare))
      op->setAttr("values", toResource(op->getAttrOfType<DenseElementsAttr>("values")));
    return made;
  }
  for (auto [axis, size] : llvm::enumerate(shape))
    size.isDynamic = choices.percent(axis == 0 ? habits.dynamicBatchShare : habits.dynamicShare);
  return scope.emplace_back(argument(kind, std::move(shape), domain));
}

Tensor Graph::operand(Kind kind, const Shape &shape, Bounds domain, Value beside) {
  std::optional<Tensor> known = find([&](const Tensor &each) {
    return each.kind() == kind && each.shape == shape && each.isWithin(domain);
  });
  return known && choices.percent(known->value == beside ? 15 : 70)
             ? *known
             : fresh(kind, shape, domain, beside);
}

Tensor Graph::parameter(Kind kind, Bounds domain, int64_t length) {
  if (!function.isNested() && choices.percent(habits.runTimeShare))
    return argument(kind, {{length}}, domain);
  return constant(kind, {{length}}, domain);
}

Tensor Graph::zeroPoint(Kind kind) {
  return parameter(kind, kind == Kind::I8 && choices.percent(75) ? Bounds() : Bounds::exactly(0));
}

Tensor Graph::argument(Kind kind, Shape shape, Bounds domain) {
  Value value =
      function.argument(typeOf(kind, shape, context), domain.rangeFor(kind), valuesOf(shape));
  return {value, std::move(shape), domain & Bounds::of(kind)};
}

Tensor Graph::constant(Kind kind, Shape shape, Bounds domain) {
  for (Size &size : shape)
    size.isDynamic = false;
  RankedTensorType type = typeOf(kind, shape, context);
  Value value = function.constant(type, domain.rangeFor(kind));
  if (choices.percent(habits.splatShare)) {
    Operation *op = value.getDefiningOp();
    auto values = op->getAttrOfType<DenseElementsAttr>("values");
    op->setAttr("values", DenseElementsAttr::get(type, *values.value_begin<Attribute>()));
  }
  return {value, std::move(shape), domain & Bounds::of(kind)};
}

Tensor Graph::constant(const Shape &shape, ArrayRef<int32_t> numbers) {
  auto values = DenseIntElementsAttr::get(typeOf(Kind::I32, shape, context), numbers);
  auto [least, greatest] = std::ranges::minmax(numbers);
  return {function.constant(cast<TypedAttr>(values)), shape, {double(least), double(greatest)}};
}

Tensor Graph::shapeConstant(ArrayRef<int64_t> numbers) {
  NamedAttribute values("values", function.builder.getIndexTensorAttr(numbers));
  return {function.create("tosa.const_shape", {}, shapeType(context, numbers.size()), values)
              ->getResult(0)};
}

void Graph::within(Region &region, ArrayRef<Tensor> inputs,
                   function_ref<SmallVector<Value, 2>()> fill) {
  Block *block = &region.emplaceBlock();
  SmallVector<Tensor, 16> inner(inputs);
  for (Tensor &tensor : inner)
    tensor.value = block->addArgument(tensor.value.getType(), function.location());
  std::swap(scope, inner);
  function.within(block, [&] { function.create("tosa.yield", fill(), {}); });
  std::swap(scope, inner);
}

} // namespace lockstep::tosagen
