// Recipes for control flow and variables.
#include "fuzz/generators/tosa/Site.h"

using namespace mlir;

namespace lockstep::tosagen {
namespace {

using Values = SmallVector<Value, 2>;

/// An op with two regions, whose results are like the tensors that it is `carrying`.
class RegionOp {
public:
  RegionOp(Site &site, ValueRange operands, ArrayRef<Tensor> carrying)
      : site(site), function(site.graph.function), opsBefore(function.workshop.ops) {
    OperationState state(function.location(), ("tosa." + site.definition.name).str());
    state.addOperands(operands);
    for (const Tensor &tensor : carrying)
      state.addTypes(tensor.value.getType());
    state.addRegion();
    state.addRegion();
    op = site.builder.create(state);
  }

  /// Keeps the op, whose first result is like `first`, if it `isComplete` and not steered away
  /// from.
  void finish(Tensor first, bool isComplete) {
    if (!isComplete)
      op->erase();
    if (!isComplete || !function.offer(op)) {
      function.workshop.ops = opsBefore;
      return;
    }
    first.value = op->getResult(0);
    site.result = first;
    site.graph.offer(std::move(first));
  }

  Site &site;
  FunctionBuilder &function;
  unsigned opsBefore;
  Operation *op;
};

/// Up to `most` ops on the region's first argument, which leave room for `spared` more.
Tensor fillBody(Graph &graph, unsigned most, unsigned spared) {
  Tensor tensor = graph.tensors().front();
  graph.goal -= spared;
  for (int64_t count = graph.choices.between(most > 1, most); count > 0; --count) {
    bool nests = graph.choices.percent(10);
    tensor = nests ? apply(graph, "cond_if", tensor).value_or(tensor)
                   : applyAnyElementwise(graph, tensor);
  }
  graph.goal += spared;
  return tensor;
}

/// Of rank 0 or 1.
Shape single(Choices &choices) { return Shape(choices.below(2)); }

void branch(Site &site) {
  Graph &graph = site.graph;
  if (graph.room() < 2)
    return;
  std::optional<Tensor> condition = graph.find([](const Tensor &each) {
    return each.kind() == Kind::Bool && countOf(each.shape) == 1 && !each.isLoose;
  });
  if (!condition)
    condition = graph.fresh(Kind::Bool, single(site.choices));
  SmallVector<Tensor, 2> inputs = {site.input};
  SmallVector<Value, 3> operands = {condition->value, site.input.value};
  if (site.choices.percent(50)) {
    inputs.push_back(graph.operand(site.input.kind(), site.input.shape));
    operands.push_back(inputs.back().value);
  }
  RegionOp built(site, operands, site.input);
  Tensor result = site.input;
  uint64_t longer = site.choices.below(2);
  for (auto [index, region] : llvm::enumerate(built.op->getRegions()))
    graph.within(region, inputs, [&, most = index == longer ? 2 : 1] {
      Tensor side = fillBody(graph, most, 1);
      result.bounds = result.bounds | side.bounds;
      result.isLoose |= side.isLoose;
      return Values{side.value};
    });
  built.finish(result, /*isComplete=*/true);
}

/// Counts down from a few. Nothing is assumed of the other tensor that it carries.
void loop(Site &site) {
  Graph &graph = site.graph;
  if (graph.room() < 4)
    return;
  Tensor carried = site.input;
  carried.bounds = Bounds::of(carried.kind());
  Tensor counter = graph.fresh(Kind::I32, single(site.choices), {0, 3});
  std::array inputs = {carried, counter};
  RegionOp built(site, {carried.value, counter.value}, inputs);
  bool isComplete = true;
  auto count = [&](StringRef name, int32_t number, Kind kind) {
    Value left = graph.tensors()[1].value;
    Value right = graph.constant(Shape(counter.rank()), number).value;
    Operation *op =
        graph.function.add(name, {left, right}, typeOf(kind, counter.shape, graph.context));
    isComplete &= op != nullptr;
    return op ? op->getResult(0) : left;
  };
  graph.within(built.op->getRegion(0), inputs,
               [&] { return Values{count("tosa.greater", 0, Kind::Bool)}; });
  graph.within(built.op->getRegion(1), inputs, [&] {
    Value left = count("tosa.sub", 1, Kind::I32);
    Tensor next = fillBody(graph, 2, 1);
    carried.isLoose |= next.isLoose;
    return Values{next.value, left};
  });
  built.finish(carried, isComplete);
}

/// A variable of the input's type. What a call reads never depends on an earlier call: it has
/// either an initial value and no writes, or a write before each read.
void useVariable(Site &site) {
  Graph &graph = site.graph;
  FunctionBuilder &function = graph.function;
  bool isWritten = site.definition.name == "variable_write";
  auto type = cast<RankedTensorType>(site.input.value.getType());
  if (graph.room() < 2 + isWritten || !type.hasStaticShape())
    return;
  Kind kind = site.signature.input;
  StringAttr name = site.builder.getStringAttr("v" + Twine(function.workshop.ops));
  NamedAttrList attributes;
  attributes.set("sym_name", name);
  attributes.set("var_shape", site.builder.getIndexTensorAttr(type.getShape()));
  attributes.set("type", TypeAttr::get(type.getElementType()));
  Tensor held = site.input;
  if (!isWritten || site.choices.percent(50)) {
    Tensor initial = graph.constant(kind, held.shape, held.bounds);
    attributes.set("initial_value", initial.value.getDefiningOp()->getAttr("values"));
  }
  Operation *declaration = function.add("tosa.variable", {}, {}, attributes);
  if (!declaration)
    return;
  Block *module = function.workshop.module.getBody();
  declaration->moveBefore(module, module->end());

  NamedAttribute named("name", name);
  if (isWritten && !function.add("tosa.variable_write", held.value, {}, named))
    return;
  Operation *read = function.add("tosa.variable_read", {}, type, named);
  if (!read)
    return;
  held.value = read->getResult(0);
  graph.offer(*(site.result = held));
  // What was read must outlive the next write.
  if (isWritten && graph.room() > 0 && site.choices.percent(40))
    if (Value next = graph.operand(kind, held.shape).value; next.getType() == type)
      function.add("tosa.variable_write", next, {}, named);
}

} // namespace

ArrayRef<Recipe> controlRecipes() {
  static constexpr auto recipes = std::to_array<Recipe>({
      {"cond_if", branch},
      {"while_loop", loop},
      {"variable_read", useVariable},
      {"variable_write", useVariable},
  });
  return recipes;
}

} // namespace lockstep::tosagen
