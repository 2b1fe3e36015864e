#include "reference/scalar/Moves.h"

#include "reference/Values.h"
#include "reference/scalar/FloatMath.h"

using namespace mlir;

namespace lockstep::moves {
namespace {

/// Gives the result its value for every run. It needs no step, since nothing overwrites it.
void preset(Decoder &decoder, llvm::function_ref<void(MutableArrayRef<Element>)> fill) {
  Slot result = decoder.result();
  if (!result.tensor)
    return fill({result.data, result.size});
  auto type = cast<RankedTensorType>(decoder.op->getResult(0).getType());
  if (!type.hasStaticShape())
    return decoder.unsupported("a dynamic shape");
  fill(result.renew(type.getShape(), decoder.layout.sizeOf(type)).elements);
}

void emitCopy(Decoder &decoder, Element *from, Element *to, size_t size) {
  decoder.emit([from = Slot{from}, to = Slot{to, size}](Machine &) { to.assign(from); });
}

size_t offsetOf(const Layout &layout, Type type, ArrayRef<int64_t> path) {
  size_t offset = 0;
  for (int64_t index : path) {
    Member member = layout.memberOf(type, index);
    type = member.type;
    offset += member.offset;
  }
  return offset;
}

/// Calls `move(offset)` with the position that the last operand names, if it is in range.
template <typename Move>
void atDynamicIndex(Decoder &decoder, Fault outOfRange, Move move) {
  unsigned last = decoder.op->getNumOperands() - 1;
  decoder.emit([=, index = decoder.operand(last).data, width = decoder.operandScalar(last).width,
                count = Layout::memberCount(decoder.op->getOperand(0).getType()),
                stride = decoder.operandScalar(0).size(),
                result = decoder.result()](Machine &machine) {
    uint64_t position = loadBits(index, width).getLimitedValue();
    if (!index->isPoison() && position < count)
      return move(position * stride);
    std::fill_n(result.data, result.size, Element::poison());
    if (outOfRange == Fault::Undefined)
      machine.undefined("vector index out of range");
  });
}

/// A bit cast between different component counts.
void repack(Decoder &decoder, const Scalar &from, const Scalar &to) {
  decoder.emit([=, source = decoder.operand(0), target = decoder.result(),
                &environment = decoder.environment](Machine &) {
    unsigned total = source.size / from.size() * from.width;
    APInt bits(total, 0);
    APInt unknown(total, 0);
    for (unsigned at = 0, i = 0; at < total; at += from.width, i += from.size()) {
      if (std::optional<APInt> part = bitsOf(source.data + i, from, environment.oneExecution))
        bits.insertBits(*part, at);
      else
        unknown.setBits(at, at + from.width);
    }
    for (unsigned at = 0, i = 0; at < total; at += to.width, i += to.size()) {
      fromBits(bits.extractBits(to.width, at), to, target.data + i);
      target.data[i] = unknown.extractBits(to.width, at).isZero()
                           ? movedThroughDevice(target.data[i], to, environment)
                           : Element::poison();
    }
  });
}

} // namespace

bool readConstant(Decoder &decoder, Attribute value, Type type, MutableArrayRef<Element> to) {
  if (llvm::Error error = fromAttribute(value, type, decoder.layout, to)) {
    decoder.unsupported("a constant (" + llvm::toString(std::move(error)) + ")");
    return false;
  }
  if (decoder.environment.precision == Precision::Device)
    forEachScalar(decoder.layout.runsOf(type), [&](const Scalar &scalar, size_t at) {
      to[at] = movedThroughDevice(to[at], scalar, decoder.environment);
    });
  return true;
}

void constant(Decoder &decoder) {
  preset(decoder, [&](MutableArrayRef<Element> elements) {
    readConstant(decoder, decoder.op->getAttr("value"), decoder.op->getResult(0).getType(),
                 elements);
  });
}

void poison(Decoder &decoder) {
  preset(decoder,
         [](MutableArrayRef<Element> elements) { llvm::fill(elements, Element::poison()); });
}

void step(Decoder &decoder) {
  Scalar scalar = decoder.resultScalar();
  preset(decoder, [&](MutableArrayRef<Element> elements) {
    for (size_t at = 0; at < elements.size(); at += scalar.size())
      storeBits(APInt(64, at / scalar.size()).zextOrTrunc(scalar.width), &elements[at]);
  });
}

void select(Decoder &decoder) {
  if (!decoder.op->getOperand(0).getType().isInteger()) {
    decoder.map([size = decoder.resultScalar().size()](Machine &, Lane lane) {
      std::copy_n(lane.in(lane.in(0)->word ? 1 : 2), size, lane.out());
      if (lane.in(0)->isPoison())
        *lane.out() = Element::poison();
    });
    return;
  }
  decoder.emit([condition = decoder.operand(0).data, onTrue = decoder.operand(1),
                onFalse = decoder.operand(2), result = decoder.result()](Machine &) {
    result.assign(condition->word ? onTrue : onFalse);
    if (!condition->isPoison())
      return;
    std::fill_n(result.data, result.size, Element::poison());
    if (const Tensor *chosen = result.tensor ? result.tensor->get() : nullptr)
      *result.tensor = std::make_shared<Tensor>(
          Tensor{chosen->shape, std::vector(chosen->elements.size(), Element::poison())});
  });
}

std::optional<APInt> bitsOf(const Element *element, const Scalar &scalar, bool oneExecution) {
  if (oneExecution && !element->isPoison())
    return someBits(element, scalar);
  return exactBits(element, scalar);
}

void bitcast(Decoder &decoder) {
  Scalar from = decoder.operandScalar(0);
  Scalar to = decoder.resultScalar();
  if (from.type.isIntOrIndexOrFloat() != to.type.isIntOrIndexOrFloat() ||
      (!from.type.isIntOrIndexOrFloat() && from.type != to.type))
    return decoder.unsupported("a cast of a pointer");
  if (from.width != to.width)
    return repack(decoder, from, to);
  decoder.map([from, to, &environment = decoder.environment](Machine &, Lane lane) {
    std::optional<APInt> bits = bitsOf(lane.in(0), from, environment.oneExecution);
    if (bits)
      fromBits(*bits, to, lane.out());
    *lane.out() = bits ? movedThroughDevice(*lane.out(), to, environment) : Element::poison();
  });
}

void extract(Decoder &decoder, ArrayRef<int64_t> path) {
  size_t offset = offsetOf(decoder.layout, decoder.op->getOperand(0).getType(), path);
  Slot result = decoder.result();
  emitCopy(decoder, decoder.operand(0).data + offset, result.data, result.size);
}

void insert(Decoder &decoder, Value composite, Value member, ArrayRef<int64_t> path) {
  Operation *op = decoder.op;
  // A chain of insertions builds its value in one place.
  Operation *previous = composite.getDefiningOp();
  bool extendsChain = previous && previous->getName() == op->getName() &&
                      previous->getBlock() == op->getBlock() && composite.hasOneUse();
  if (!extendsChain || !decoder.shareSlot(op->getResult(0), composite))
    emitCopy(decoder, decoder.slot(composite).data, decoder.result().data, decoder.result().size);
  Slot part = decoder.slot(member);
  emitCopy(decoder, part.data,
           decoder.result().data + offsetOf(decoder.layout, composite.getType(), path), part.size);
}

void concatenate(Decoder &decoder) {
  Element *to = decoder.result().data;
  for (const Slot &part : decoder.slots(decoder.op->getOperands())) {
    emitCopy(decoder, part.data, to, part.size);
    to += part.size;
  }
}

void shuffle(Decoder &decoder, ArrayRef<int64_t> indices) {
  size_t stride = decoder.resultScalar().size();
  Slot first = decoder.operand(0);
  Slot second = decoder.operand(1);
  Element *to = decoder.result().data;
  for (auto [position, index] : llvm::enumerate(indices)) {
    if (index < 0)
      continue; // A slot starts as poison.
    size_t at = index * stride;
    emitCopy(decoder, at < first.size ? first.data + at : second.data + (at - first.size),
             to + position * stride, stride);
  }
}

void extractDynamic(Decoder &decoder, Fault outOfRange) {
  atDynamicIndex(decoder, outOfRange,
                 [vector = decoder.operand(0), result = decoder.result()](size_t offset) {
                   result.assign({vector.data + offset});
                 });
}

void insertDynamic(Decoder &decoder, Fault outOfRange) {
  atDynamicIndex(decoder, outOfRange,
                 [vector = decoder.operand(0), component = decoder.operand(1),
                  result = decoder.result()](size_t offset) {
                   result.assign(vector);
                   Slot{result.data + offset, component.size}.assign(component);
                 });
}

} // namespace lockstep::moves
