// The structured ops of the `linalg` dialect, which all run their region over a box of points.
#include "reference/OpTable.h"
#include "reference/affine/Expression.h"
#include "reference/sparse/Operands.h"

#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"

using namespace mlir;

namespace lockstep {
namespace {

constexpr size_t maxPoints = size_t(1) << 30;

/// One result of an indexing map.
struct Subscript {
  /// Set if the subscript is just this loop's counter, and thus gives the loop its size.
  std::optional<unsigned> loop;
  std::optional<LinearForm> linear;
  std::optional<Expression> general;
};

struct Operand {
  Shaped shaped;
  SmallVector<Subscript, 4> subscripts;
  /// Set for a tensor that is an output.
  std::optional<Update> update;
  /// The region's argument, if that is used; and what the region yields, for an output.
  Element *argument = nullptr;
  const Element *yielded = nullptr;
};

/// Where an operand is at the current point.
struct Cursor {
  Element *data;
  /// The part that the linear subscripts give.
  int64_t offset;
  Element *current;
};

class StructuredOp {
public:
  StructuredOp(Decoder &decoder, linalg::LinalgOp op) : loops(op.getNumLoops()) {
    for (auto [use, map] : llvm::zip(op->getOpOperands(), op.getIndexingMapsArray())) {
      Operand &operand = operands.emplace_back(Operand{Shaped(decoder, use.get())});
      for (AffineExpr expression : map.getResults())
        addSubscript(operand, expression);
      if (operand.shaped.slot.tensor && op.isDpsInit(&use))
        operand.update.emplace(decoder, use.get(), op.getTiedOpResult(&use).getResultNumber());
    }
    for (auto [operand, argument] : llvm::zip(operands, op.getBlock()->getArguments()))
      if (!argument.use_empty())
        operand.argument = decoder.slot(argument).data;
    for (Operation &inner : *op.getBlock())
      if (inner.getName().getStringRef() == "linalg.index")
        counters.emplace_back(inner.getAttrOfType<IntegerAttr>("dim").getInt(),
                              decoder.slot(inner.getResult(0)).data);
    body = decoder.decodeBody(op->getRegion(0));
    for (auto [operand, value] : llvm::zip(llvm::reverse(operands), llvm::reverse(body.yielded)))
      operand.yielded = value.data;
  }

  void operator()(Machine &machine) const {
    SmallVector<ElementView, 4> views;
    for (const Operand &operand : operands)
      views.push_back((operand.update ? operand.update->start() : operand.shaped)
                          .view(machine, operand.yielded ? Shaped::Write : Shaped::Read));
    Dims sizes = machine.hasStopped() ? Dims() : loopSizes(machine, views);
    if (machine.hasStopped() || countOf(sizes) == 0)
      return;
    if (countOf(sizes) > maxPoints)
      return machine.stop(Status::Unsupported, "a structured op has too many points");

    SmallVector<Cursor, 4> cursors;
    SmallVector<int64_t, 32> steps(loops * operands.size());
    for (auto [index, view] : llvm::enumerate(views))
      cursors.push_back({view.data, plot(machine, index, view.layout, sizes, steps), nullptr});
    if (!machine.hasStopped())
      sweep(machine, views, sizes, steps, cursors);
  }

private:
  void addSubscript(Operand &operand, AffineExpr expression) {
    Subscript &subscript = operand.subscripts.emplace_back();
    if (auto dimension = dyn_cast<AffineDimExpr>(expression))
      subscript.loop = dimension.getPosition();
    else if (subscript.linear = LinearForm::of(expression, loops); !subscript.linear)
      subscript.general.emplace(expression, loops);
    isLinear &= !subscript.general;
  }

  Dims loopSizes(Machine &machine, ArrayRef<ElementView> views) const {
    Dims sizes(loops, -1);
    for (auto [operand, view] : llvm::zip(operands, views))
      for (auto [subscript, size] : llvm::zip(operand.subscripts, view.layout.shape)) {
        int64_t known = subscript.loop ? std::exchange(sizes[*subscript.loop], size) : size;
        if (known >= 0 && known != size)
          machine.undefined("the operands' shapes differ");
      }
    return sizes;
  }

  /// Returns an operand's offset at the first point, and sets in `steps`, loop by loop, how far it
  /// moves when that loop advances and the inner ones start again.
  int64_t plot(Machine &machine, size_t index, const Strided &layout, ArrayRef<int64_t> sizes,
               MutableArrayRef<int64_t> steps) const {
    int64_t offset = layout.offset;
    Dims strides(loops);
    for (auto [subscript, size, stride] :
         llvm::zip(operands[index].subscripts, layout.shape, layout.strides)) {
      if (subscript.loop)
        strides[*subscript.loop] += stride;
      if (!subscript.linear)
        continue;
      __int128 least = subscript.linear->constant;
      __int128 most = least;
      for (auto [factor, trips] : llvm::zip(subscript.linear->factors, sizes))
        (factor < 0 ? least : most) += __int128(factor) * (trips - 1);
      if (least < 0 || most >= size) {
        machine.undefined("an index is out of bounds");
        return 0;
      }
      offset += subscript.linear->constant * stride;
      for (size_t loop = 0; loop < loops; ++loop)
        strides[loop] += sizes[loop] > 1 ? subscript.linear->factors[loop] * stride : 0;
    }
    int64_t rewind = 0;
    for (size_t loop = loops; loop-- > 0; rewind += strides[loop] * (sizes[loop] - 1))
      steps[loop * operands.size() + index] = strides[loop] - rewind;
    return offset;
  }

  /// The part of an operand's offset that its other subscripts give.
  static int64_t detour(Machine &machine, const Operand &operand, const Strided &layout,
                        ArrayRef<int64_t> point) {
    int64_t offset = 0;
    for (auto [subscript, size, stride] :
         llvm::zip(operand.subscripts, layout.shape, layout.strides)) {
      int64_t at = subscript.general ? subscript.general->evaluate(machine, point) : 0;
      if (at < 0 || at >= size)
        machine.undefined("an index is out of bounds");
      else
        offset += at * stride;
    }
    return offset;
  }

  void sweep(Machine &machine, ArrayRef<ElementView> views, ArrayRef<int64_t> sizes,
             ArrayRef<int64_t> steps, MutableArrayRef<Cursor> cursors) const {
    size_t count = operands.size();
    Dims point(loops);
    while (true) {
      for (size_t i = 0; i < count; ++i) {
        Cursor &cursor = cursors[i];
        int64_t extra = isLinear ? 0 : detour(machine, operands[i], views[i].layout, point);
        if (!isLinear && machine.hasStopped())
          return;
        cursor.current = cursor.data + (cursor.offset + extra);
        if (operands[i].argument)
          *operands[i].argument = *cursor.current;
      }
      for (auto [loop, counter] : counters)
        *counter = {uint64_t(point[loop])};
      if (!body.run(machine))
        return;
      for (size_t i = count - body.yielded.size(); i < count; ++i)
        *cursors[i].current = *operands[i].yielded;

      size_t loop = loops;
      while (loop > 0 && ++point[loop - 1] == sizes[loop - 1])
        point[--loop] = 0;
      if (loop == 0)
        return;
      for (size_t i = 0; i < count; ++i)
        cursors[i].offset += steps[(loop - 1) * count + i];
    }
  }

  unsigned loops;
  bool isLinear = true;
  std::vector<Operand> operands;
  /// The loop and the result of each `linalg.index`.
  SmallVector<std::pair<unsigned, Element *>> counters;
  Body body;
};

void structured(Decoder &decoder) {
  if (sparse::isKernel(decoder.op))
    return sparse::decodeKernel(decoder);
  decoder.emit(StructuredOp(decoder, cast<linalg::LinalgOp>(decoder.op)));
}

} // namespace

void defineLinalg(OpTable &table) {
  table.defineInterface(linalg::LinalgOp::getInterfaceID(), structured);
  // The structured op around it sets the result of `linalg.index`.
  table.define("linalg.", nullptr, {{"index", [](Decoder &) {}}, {"yield", nullptr}});
}

} // namespace lockstep
