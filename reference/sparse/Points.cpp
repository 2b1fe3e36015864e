#include "reference/sparse/Points.h"

#include <numeric>

using namespace mlir;

namespace lockstep::sparse {

constexpr size_t maxTrips = size_t(1) << 28;
constexpr const char *tooLarge = "a structured op has too many points";

Access::Access(Decoder &decoder, Value value, AffineMap map) : tensor(decoder, value) {
  for (AffineExpr expression : map.getResults()) {
    auto loop = dyn_cast<AffineDimExpr>(expression);
    loops.push_back(loop ? int64_t(loop.getPosition()) : -1);
    if (!map.isProjectedPermutation())
      subscripts.emplace_back(expression, map.getNumDims());
  }
}

size_t Points::Cursor::seek(uint64_t key) {
  auto isFirst = [&](size_t at) {
    return (at == keys.size() || keys[at] >= key) && (at == 0 || keys[at - 1] < key);
  };
  if (!isFirst(last))
    last = last < keys.size() && isFirst(last + 1) ? last + 1
                                                   : llvm::lower_bound(keys, key) - keys.begin();
  return last;
}

Points::Points(Machine &machine, ArrayRef<Access> operands, ArrayRef<int64_t> order)
    : point(order.size()), machine(machine), operands(operands), order(order),
      cursors(operands.size()), sizes(order.size(), -1) {
  for (const Access &operand : operands)
    for (auto [axis, loop] : llvm::enumerate(operand.loops)) {
      int64_t size = operand.tensor.tensor().shape[axis];
      int64_t known = loop < 0 ? size : std::exchange(sizes[loop], size);
      if (known >= 0 && known != size)
        machine.undefined("the operands' shapes differ");
    }
  if (llvm::is_contained(sizes, -1))
    machine.stop(Status::Unsupported, "no operand of a sparse kernel gives the size of a loop");
  for (auto [operand, cursor] : llvm::zip(operands, cursors))
    if (!machine.hasStopped())
      open(operand, cursor);
}

void Points::open(const Access &operand, Cursor &cursor) {
  const AnyTensor &source = operand.tensor;
  cursor.steps.resize(order.size());
  cursor.starts.resize(order.size() + 1);
  if (!source.slot.tensor) {
    cursor.values = source.slot.data;
    return;
  }
  ArrayRef<int64_t> shape = source.tensor().shape;
  if (countOf(shape) > size_t(INT64_MAX))
    return machine.stop(Status::Unsupported, tooLarge);
  cursor.strides = Strided::dense(shape).strides;
  cursor.spans.resize(order.size());
  int64_t span = 1;
  for (size_t depth = order.size(); operand.isPlain() && depth-- > 0; cursor.spans[depth] = span) {
    size_t axis = llvm::find(operand.loops, order[depth]) - operand.loops.begin();
    if (axis == shape.size())
      continue;
    if (source.format)
      cursor.strides[axis] = span;
    cursor.steps[depth] = cursor.strides[axis];
    span *= shape[axis];
  }
  cursor.values = source.tensor().elements.data();
  if (!source.format)
    return;

  Entries entries = source.entries(machine);
  Entries keyed = {1, std::vector<int64_t>(entries.size()), std::move(entries.values)};
  for (auto [entry, key] : llvm::enumerate(keyed.coordinates))
    key = std::inner_product(cursor.strides.begin(), cursor.strides.end(),
                             entries.at(entry).begin(), int64_t(0));
  keyed.sort();
  cursor.keys.assign(keyed.coordinates.begin(), keyed.coordinates.end());
  cursor.sorted = std::move(keyed.values);
}

/// No coordinate from `from` up to the result, at this depth, leads to a point of `support`.
int64_t Points::next(size_t depth, const Support &support, int64_t from) {
  if (support.kind == Support::All)
    return from;
  if (support.kind != Support::Operand) {
    int64_t left = next(depth, *support.left, from);
    int64_t right = next(depth, *support.right, from);
    return support.kind == Support::Both ? std::max(left, right) : std::min(left, right);
  }
  Cursor &cursor = cursors[support.operand];
  int64_t start = cursor.starts[depth];
  int64_t step = cursor.steps[depth];
  size_t entry = cursor.seek(start + from * step);
  if (entry == cursor.keys.size() || cursor.keys[entry] >= uint64_t(start + cursor.spans[depth]))
    return INT64_MAX;
  auto distance = int64_t(cursor.keys[entry] - start);
  return step > 1 ? distance / step : step == 1 ? distance : from;
}

void Points::descend(size_t depth, const Support &support, function_ref<void()> visit) {
  if (depth == order.size())
    return visit();
  int64_t loop = order[depth];
  for (int64_t at = 0; at < sizes[loop] && !machine.hasStopped(); ++at) {
    if (at = next(depth, support, at); at >= sizes[loop])
      return;
    if (++trips > maxTrips)
      return machine.stop(Status::Unsupported, tooLarge);
    point[loop] = at;
    for (Cursor &cursor : cursors)
      cursor.starts[depth + 1] = cursor.starts[depth] + at * cursor.steps[depth];
    descend(depth + 1, support, visit);
  }
}

void Points::forEach(const Support &support, function_ref<void()> visit) {
  if (support.kind == Support::All && !machine.hasStopped() && countOf(sizes) > maxTrips)
    machine.stop(Status::Unsupported, tooLarge);
  if (!machine.hasStopped())
    descend(0, support, visit);
}

const Element *Points::read(size_t operand) {
  const Access &access = operands[operand];
  Cursor &cursor = cursors[operand];
  int64_t key = cursor.starts.back();
  for (auto [axis, subscript] : llvm::enumerate(access.subscripts)) {
    int64_t at = subscript.evaluate(machine, point);
    if (uint64_t(at) >= uint64_t(access.tensor.tensor().shape[axis])) {
      machine.undefined("an index is out of bounds");
      return nullptr;
    }
    key += at * cursor.strides[axis];
  }
  if (!access.tensor.format)
    return cursor.values + key;
  size_t entry = cursor.seek(key);
  return entry < cursor.keys.size() && cursor.keys[entry] == uint64_t(key) ? &cursor.sorted[entry]
                                                                           : nullptr;
}

} // namespace lockstep::sparse
