// Recipes for the operators that move data.
#include "fuzz/generators/tosa/Site.h"

using namespace mlir;

namespace lockstep::tosagen {
namespace {

void concat(Site &site) {
  size_t axis = site.chooseAxis();
  SmallVector<Tensor, 4> parts = {site.input};
  Shape shape = site.input.shape;
  Bounds bounds = site.input.bounds;
  for (int others = site.choices.pick({0, 1, 1, 1, 1, 2, 2, 3}); others > 0; --others) {
    Shape wanted = site.input.shape;
    if (site.choices.percent(50))
      wanted[axis].value = site.choices.between(1, 3);
    Tensor part = site.graph.operand(
        site.signature.input, wanted,
        bounds.isFinite() && isFloat(site.signature.input) ? bounds | Bounds::around(8) : Bounds(),
        site.input.value);
    for (auto [at, size, own] : llvm::enumerate(shape, part.shape))
      size = at == axis ? Size{size.value + own.value, size.isDynamic || own.isDynamic}
                        : Size{size.value, size.isDynamic && own.isDynamic};
    bounds = bounds | part.bounds;
    parts.insert(parts.begin() + site.choices.below(parts.size() + 1), part);
  }
  site.finish(parts, shape, bounds);
}

/// Whether to let `shape` grow along one more axis.
bool mayGrow(Site &site, const Shape &shape) {
  return countOf(shape) <= maxElements / 2 && site.choices.percent(shape.size() < 3 ? 70 : 35);
}

void pad(Site &site) {
  Shape shape = site.input.shape;
  SmallVector<int64_t, 12> padding(2 * shape.size());
  for (int64_t axis : anyOrder(site.choices, site.input.rank()))
    if (mayGrow(site, shape))
      for (int64_t side : {2 * axis, 2 * axis + 1})
        shape[axis].value += padding[side] = site.choices.pick({0, 0, 1, 1, 2});
  Tensor filler = site.graph.parameter(
      site.signature.input, site.choices.pick({Bounds::exactly(0), site.input.bounds, Bounds()}));
  site.finish({site.input, site.graph.shapeConstant(padding), filler}, shape,
              site.input.bounds | filler.bounds);
}

void tile(Site &site) {
  Shape shape = site.input.shape;
  Numbers multiples(shape.size(), 1);
  for (int64_t axis : anyOrder(site.choices, site.input.rank()))
    if (mayGrow(site, shape))
      shape[axis].value *= multiples[axis] = site.choices.between(2, 3);
  site.finish({site.input, site.graph.shapeConstant(multiples)}, shape, site.input.bounds);
}

/// The size that the others leave open is written as -1.
void finishReshape(Site &site, int64_t rank) {
  Shape shape = shapeHolding(site.choices, countOf(site.input.shape), rank);
  Numbers sizes = valuesOf(shape);
  bool isDynamic = llvm::any_of(site.input.shape, std::mem_fn(&Size::isDynamic));
  if (rank > 0 && site.choices.percent(isDynamic ? 80 : 10)) {
    size_t open = site.choices.below(rank);
    shape[open].isDynamic = isDynamic || site.choices.percent(site.graph.habits.dynamicBatchShare);
    sizes[open] = -1;
  }
  site.finish({site.input, site.graph.shapeConstant(sizes)}, shape, site.input.bounds);
}

void reshape(Site &site) {
  finishReshape(site, site.choices.between(countOf(site.input.shape) > 1, tosaops::maxRank));
}

void reverse(Site &site) {
  site.chooseAxis();
  site.finish(site.input, site.input.shape, site.input.bounds);
}

/// A size that reaches the end may be written as -1.
void slice(Site &site) {
  Shape shape;
  Numbers starts;
  Numbers sizes;
  bool leavesOpen = site.choices.percent(20);
  for (Size whole : site.input.shape) {
    int64_t size = site.choices.percent(50) ? whole.value : site.choices.between(1, whole.value);
    starts.push_back(site.choices.between(0, whole.value - size));
    bool isOpen = leavesOpen && starts.back() + size == whole.value;
    shape.push_back({size, isOpen && whole.isDynamic});
    sizes.push_back(isOpen ? -1 : size);
  }
  site.finish({site.input, site.graph.shapeConstant(starts), site.graph.shapeConstant(sizes)},
              shape, site.input.bounds);
}

void finishTranspose(Site &site, ArrayRef<int64_t> order) {
  Shape shape;
  for (int64_t axis : order)
    shape.push_back(site.input.shape[axis]);
  site.set("perms", site.builder.getDenseI32ArrayAttr(llvm::to_vector_of<int32_t>(order)));
  site.finish(site.input, shape, site.input.bounds);
}

/// Now and then an elementwise op and the inverse follow, as around an op of another layout.
void transpose(Site &site) {
  Numbers order = anyOrder(site.choices, site.input.rank());
  finishTranspose(site, order);
  if (!site.result || site.graph.room() < 2 || !site.choices.percent(40))
    return;
  Numbers inverse(order.size());
  for (auto [to, from] : llvm::enumerate(order))
    inverse[from] = int64_t(to);
  Site back(site.graph, site.definition, site.signature,
            applyAnyElementwise(site.graph, *site.result));
  finishTranspose(back, inverse);
}

/// `count` indices for each batch of the input.
Tensor anyIndices(Site &site, int64_t count) {
  const Shape &shape = site.input.shape;
  return site.graph.operand(Kind::I32, {shape[0], {count}}, {0, double(shape[1].value - 1)},
                            site.input.value);
}

void gather(Site &site) {
  Tensor indices = anyIndices(site, site.choices.between(1, 4));
  site.finish({site.input, indices}, {site.input.shape[0], indices.shape[1], site.input.shape[2]},
              site.input.bounds);
}

/// No index may come twice in a batch. Several are thus a constant, to which one number per batch
/// may be added at run time.
Tensor distinctIndices(Site &site, int64_t count) {
  if (count == 1)
    return anyIndices(site, 1);
  Graph &graph = site.graph;
  Size batches = {site.input.shape[0].value};
  int64_t rows = site.input.shape[1].value;
  int64_t span = graph.room() > 1 && site.choices.percent(40) ? count : rows;
  SmallVector<int32_t, 16> numbers;
  for (int64_t batch = 0; batch < batches.value; ++batch) {
    Numbers order = anyOrder(site.choices, span);
    numbers.append(order.begin(), order.begin() + count);
  }
  Tensor indices = graph.constant({batches, {count}}, numbers);
  if (span == rows)
    return indices;
  Tensor offsets = graph.fresh(Kind::I32, {batches, {1}}, {0, double(rows - span)});
  Shape shape = {{batches.value, batches.value == 1 && offsets.shape[0].isDynamic}, {count}};
  const Operator &add = *tosaops::operatorNamed("add");
  Site sum(graph, add, add.signatures.front(), indices);
  sum.finish({indices, offsets}, shape, {0, double(rows - 1)});
  return sum.result.value_or(indices);
}

void scatter(Site &site) {
  const Shape &shape = site.input.shape;
  int64_t count = site.choices.between(1, shape[1].value);
  Tensor indices = distinctIndices(site, count);
  Tensor updates =
      site.graph.operand(site.signature.input, {shape[0], {count}, shape[2]}, {}, site.input.value);
  site.finish({site.input, indices, updates}, shape, site.input.bounds | updates.bounds);
}

} // namespace

std::optional<Tensor> reshapeToRank(Graph &graph, const Tensor &input, int64_t rank) {
  const Operator &definition = *tosaops::operatorNamed("reshape");
  auto signature = llvm::find_if(definition.signatures,
                                 [&](const Signature &each) { return each.input == input.kind(); });
  if (signature == definition.signatures.end() || (rank == 0 && countOf(input.shape) > 1))
    return std::nullopt;
  Site site(graph, definition, *signature, input);
  finishReshape(site, rank);
  return site.result;
}

ArrayRef<Recipe> layoutRecipes() {
  static constexpr auto recipes = std::to_array<Recipe>({
      {"concat", concat},
      {"pad", pad},
      {"reshape", reshape},
      {"reverse", reverse},
      {"slice", slice},
      {"tile", tile},
      {"transpose", transpose},
      {"gather", gather},
      {"scatter", scatter},
  });
  return recipes;
}

} // namespace lockstep::tosagen
