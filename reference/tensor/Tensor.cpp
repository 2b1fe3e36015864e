// The `tensor` dialect.
#include "reference/OpTable.h"
#include "reference/scalar/Moves.h"
#include "reference/tensor/Views.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace lockstep {
namespace {

/// The result's shape, whose dynamic sizes are `sizes`.
Indices resultShape(Decoder &decoder, ValueRange sizes) {
  return {decoder, cast<ShapedType>(decoder.op->getResult(0).getType()).getShape(), sizes};
}

/// Fills the result with `*value`, or with poison.
void fill(Decoder &decoder, ValueRange sizes, const Element *value) {
  decoder.emit(
      [value, shape = resultShape(decoder, sizes), result = Output(decoder)](Machine &machine) {
        Dims dims = shape.read(machine);
        if (Element *to = result.create(machine, dims))
          std::fill_n(to, countOf(dims), value ? *value : Element::poison());
      });
}

void empty(Decoder &decoder) { fill(decoder, decoder.op->getOperands(), nullptr); }

/// `bufferization.alloc_tensor`, which may copy.
void allocate(Decoder &decoder) {
  Operation *op = decoder.op;
  if (op->getNumOperands() > 0 && isa<TensorType>(op->getOperand(0).getType()))
    return decoder.emitCopies(op->getOperand(0), op->getResults());
  empty(decoder);
}

void splat(Decoder &decoder) {
  fill(decoder, decoder.op->getOperands().drop_front(), decoder.operand(0).data);
}

void fromElements(Decoder &decoder) {
  decoder.emit([parts = decoder.slots(decoder.op->getOperands()), shape = resultShape(decoder, {}),
                result = Output(decoder)](Machine &machine) {
    if (Element *to = result.create(machine, shape.read(machine)))
      for (const Slot &part : parts)
        *to++ = *part.data;
  });
}

/// The current op's region, which gives an element for a position.
class Generator {
public:
  explicit Generator(Decoder &decoder)
      : indices(decoder.slots(decoder.op->getRegion(0).getArguments())),
        body(decoder.decodeBody(decoder.op->getRegion(0))) {}

  /// Sets the elements of a tensor of `shape` at the positions that are `wanted`.
  void run(Machine &machine, ArrayRef<int64_t> shape, Element *to,
           function_ref<bool(ArrayRef<int64_t>)> wanted) const {
    if (!to || countOf(shape) == 0)
      return;
    Dims position(shape.size());
    do {
      if (wanted(position)) {
        for (auto [index, at] : llvm::zip(indices, position))
          *index.data = {uint64_t(at)};
        if (!body.run(machine))
          return;
        *to = *body.yielded[0].data;
      }
      ++to;
    } while (advance(position, shape));
  }

private:
  SmallVector<Slot> indices;
  Body body;
};

void generate(Decoder &decoder) {
  decoder.emit([shape = resultShape(decoder, decoder.op->getOperands()), result = Output(decoder),
                generator = Generator(decoder)](Machine &machine) {
    Dims dims = shape.read(machine);
    generator.run(machine, dims, result.create(machine, dims), [](auto) { return true; });
  });
}

void pad(Decoder &decoder) {
  auto op = cast<tensor::PadOp>(decoder.op);
  decoder.emit([source = Shaped(decoder, op.getSource()),
                low = Indices(decoder, op.getStaticLow(), op.getLow()),
                high = Indices(decoder, op.getStaticHigh(), op.getHigh()), result = Output(decoder),
                generator = Generator(decoder)](Machine &machine) {
    ElementView inner = source.view(machine);
    Dims starts = low.read(machine);
    Dims shape = high.read(machine);
    for (auto [size, start, middle] : llvm::zip(shape, starts, inner.layout.shape)) {
      if (size < 0 || start < 0)
        return machine.undefined("a pad is negative");
      size = int64_t(uint64_t(size) + start + middle);
    }
    Element *to = result.create(machine, shape);
    if (!to)
      return;
    copyStrided(inner.data, inner.layout, to,
                *Strided::dense(shape).slice(starts, inner.layout.shape));
    generator.run(machine, shape, to, [&](ArrayRef<int64_t> position) {
      for (size_t axis = 0; axis < position.size(); ++axis)
        if (uint64_t(position[axis] - starts[axis]) >= uint64_t(inner.layout.shape[axis]))
          return true;
      return false;
    });
  });
}

void concatenate(Decoder &decoder) {
  auto op = cast<tensor::ConcatOp>(decoder.op);
  SmallVector<Shaped> parts;
  for (Value input : op.getInputs())
    parts.emplace_back(decoder, input);
  decoder.emit([parts, axis = op.getDim(), result = Output(decoder)](Machine &machine) {
    Dims shape = parts.front().view(machine).layout.shape;
    int64_t total = 0;
    for (const Shaped &part : parts) {
      total += shape[axis] = part.tensor().shape[axis];
      if (shape != part.tensor().shape)
        return machine.undefined("the operands' shapes differ");
    }
    shape[axis] = total;
    Element *to = result.create(machine, shape);
    if (!to)
      return;
    Strided target = Strided::dense(shape);
    for (const Shaped &part : parts) {
      ElementView from = part.view(machine);
      copyStrided(from.data, from.layout, to, target);
      target.offset += from.layout.shape[axis] * target.strides[axis];
    }
  });
}

/// The result has the first operand's elements, and the shape `shapeFor(machine, operand)`.
template <typename ShapeFor>
void reshapeTo(Decoder &decoder, ShapeFor shapeFor) {
  decoder.emit([shapeFor = std::move(shapeFor), source = Shaped(decoder, decoder.op->getOperand(0)),
                result = Output(decoder)](Machine &machine) {
    Dims shape = shapeFor(machine, source.tensor());
    if (countOf(shape) != source.tensor().elements.size())
      machine.undefined("the element counts differ");
    if (Element *to = result.create(machine, shape))
      llvm::copy(source.tensor().elements, to);
  });
}

void reshape(Decoder &decoder) {
  reshapeTo(decoder, [sizes = Shaped(decoder, decoder.op->getOperand(1)),
                      width = decoder.operandScalar(1).width](Machine &machine, const Tensor &) {
    Dims shape;
    for (const Element &size : sizes.tensor().elements) {
      if (size.isPoison())
        machine.undefined("an index or a size is poison");
      shape.push_back(signedOf(size, width));
    }
    return shape;
  });
}

void regroup(Decoder &decoder) {
  reshapeTo(decoder, [regrouping = Regrouping(decoder)](Machine &machine, const Tensor &source) {
    return regrouping.apply(machine, Strided::dense(source.shape)).shape;
  });
}

void castShape(Decoder &decoder) {
  emitShapeCheck(decoder, decoder.op->getOperand(0), decoder.op->getResult(0).getType());
  decoder.emitCopies(decoder.op->getOperands(), decoder.op->getResults());
}

void insert(Decoder &decoder) {
  auto op = cast<tensor::InsertOp>(decoder.op);
  decoder.emit([value = decoder.operand(0).data, result = Update(decoder, op.getDest()),
                indices = Indices(decoder, op.getIndices())](Machine &machine) {
    if (Element *to = result.start().at(machine, indices.read(machine)))
      *to = *value;
  });
}

void extractSlice(Decoder &decoder) {
  decoder.emit([source = Shaped(decoder, decoder.op->getOperand(0)),
                box = Box(decoder, decoder.op->getResult(0).getType()),
                result = Output(decoder)](Machine &machine) {
    ElementView whole = source.view(machine);
    Strided part = box.within(machine, whole.layout);
    if (Element *to = result.create(machine, part.shape))
      pack(whole.data, part, to);
  });
}

void insertSlice(Decoder &decoder) {
  auto op = cast<tensor::InsertSliceOp>(decoder.op);
  decoder.emit([source = Shaped(decoder, op.getSource()), box = Box(decoder, op.getSourceType()),
                result = Update(decoder, op.getDest())](Machine &machine) {
    ElementView whole = result.start().view(machine);
    copyView(machine, source.view(machine), {whole.data, box.within(machine, whole.layout)});
  });
}

} // namespace

void defineTensor(OpTable &table) {
  table.define("tensor.", nullptr,
               {
                   {"empty", empty},
                   {"splat", splat},
                   {"from_elements", fromElements},
                   {"generate", generate},
                   {"pad", pad},
                   {"yield", nullptr},
                   {"concat", concatenate},
                   {"reshape", reshape},
                   {"expand_shape", regroup},
                   {"collapse_shape", regroup},
                   {"cast", castShape},
                   {"bitcast", moves::bitcast},
                   {"dim", decodeDim},
                   {"rank", decodeRank},
                   {"extract", decodeRead},
                   {"insert", insert},
                   {"extract_slice", extractSlice},
                   {"insert_slice", insertSlice},
               });
  table.define("bufferization.", nullptr,
               {{"alloc_tensor", allocate}, {"dealloc_tensor", [](Decoder &) {}}});
}

} // namespace lockstep
