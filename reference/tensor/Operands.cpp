#include "reference/tensor/Operands.h"

#include "reference/Values.h"
#include "reference/scalar/Moves.h"

using namespace mlir;

namespace lockstep {

bool fitsShape(ArrayRef<int64_t> shape, ArrayRef<int64_t> declared) {
  return std::ranges::equal(shape, declared, [](int64_t size, int64_t wanted) {
    return size >= 0 && (size == wanted || ShapedType::isDynamic(wanted));
  });
}

void emitShapeCheck(Decoder &decoder, Value value, Type type) {
  if (value.getType() != type)
    decoder.emit([tensor = decoder.slot(value).tensor,
                  declared = cast<ShapedType>(type).getShape()](Machine &machine) {
      if (!fitsShape((*tensor)->shape, declared))
        machine.undefined("a tensor's shape does not fit its type");
    });
}

Indices::Indices(Decoder &decoder, ValueRange values)
    : Indices(decoder, Dims(values.size(), ShapedType::kDynamic), values) {}

Indices::Indices(Decoder &decoder, ArrayRef<int64_t> constants, ValueRange values)
    : constants(constants) {
  for (auto [position, constant] : llvm::enumerate(constants)) {
    if (!ShapedType::isDynamic(constant))
      continue;
    Value value = values[variables.size()];
    variables.push_back(
        {position, decoder.slot(value).data, decoder.layout.scalarOf(value.getType()).width});
  }
}

Dims Indices::read(Machine &machine) const {
  Dims numbers = constants;
  for (const Variable &variable : variables) {
    if (variable.value->isPoison())
      machine.undefined("an index or a size is poison");
    numbers[variable.position] = signedOf(*variable.value, variable.width);
  }
  return numbers;
}

void copyView(Machine &machine, const ElementView &from, const ElementView &to) {
  if (from.layout.shape != to.layout.shape)
    machine.undefined("the operands' shapes differ");
  if (!machine.hasStopped())
    copyStrided(from.data, from.layout, to.data, to.layout);
}

const BufferView *viewOf(Machine &machine, const Element &memref) {
  const BufferView *view = machine.buffers.find(memref);
  if (!view)
    machine.undefined("a memref is poison");
  return view;
}

Shaped::Shaped(Decoder &decoder, Value value)
    : slot(decoder.slot(value)), isMemRef(isa<MemRefType>(value.getType())) {
  auto shaped = dyn_cast<ShapedType>(value.getType());
  Type scalar = isMemRef || slot.tensor ? shaped.getElementType() : value.getType();
  if (decoder.layout.sizeOf(scalar) != 1)
    decoder.unsupported("elements of type " + toText(scalar));
}

void Shaped::checkAccess(Machine &machine, const Buffer &buffer, Access access) {
  if (buffer.storage == Buffer::Freed)
    machine.undefined("a freed buffer is used");
  else if (buffer.storage == Buffer::Constant && access == Write)
    machine.undefined("a constant is written");
}

const BufferView *Shaped::accessible(Machine &machine, Access access) const {
  const BufferView *view = viewOf(machine, *slot.data);
  if (view)
    checkAccess(machine, *view->buffer, access);
  return machine.hasStopped() ? nullptr : view;
}

ElementView Shaped::view(Machine &machine, Access access) const {
  if (slot.tensor)
    return {const_cast<Element *>(tensor().elements.data()), Strided::dense(tensor().shape)};
  if (!isMemRef)
    return {slot.data};
  const BufferView *view = accessible(machine, access);
  return view ? ElementView{view->buffer->elements.data(), view->layout} : ElementView();
}

Element *Shaped::at(Machine &machine, ArrayRef<int64_t> position, Access access) const {
  const BufferView *view = isMemRef ? accessible(machine, access) : nullptr;
  if (machine.hasStopped())
    return nullptr;
  ArrayRef<int64_t> shape = view ? ArrayRef(view->layout.shape) : ArrayRef(tensor().shape);
  int64_t offset = view ? view->layout.offset : 0;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (uint64_t(position[axis]) >= uint64_t(shape[axis])) {
      machine.undefined("an index is out of bounds");
      return nullptr;
    }
    offset = view ? offset + position[axis] * view->layout.strides[axis]
                  : offset * shape[axis] + position[axis];
  }
  return view ? &view->buffer->elements[offset] : const_cast<Element *>(&tensor().elements[offset]);
}

Output::Output(Decoder &decoder, unsigned index)
    : shaped(decoder, decoder.op->getResult(index)),
      declared(cast<ShapedType>(decoder.op->getResult(index).getType()).getShape()) {}

Element *Output::create(Machine &machine, ArrayRef<int64_t> shape) const {
  size_t count = countOf(shape);
  if (!fitsShape(shape, declared))
    machine.undefined("a tensor's shape does not fit its type");
  else if (count > maxValueElements)
    machine.stop(Status::Unsupported, "a tensor exceeds the reference's memory limit");
  return machine.hasStopped() ? nullptr : shaped.slot.renew(shape, count).elements.data();
}

Update::Update(Decoder &decoder, Value operand, unsigned result)
    : from(decoder.slot(operand)), to(decoder, decoder.op->getResult(result)),
      mayTake(decoder.mayTake(operand)) {}

const Shaped &Update::start() const {
  if (*to.slot.tensor == *from.tensor)
    to.slot.tensor->reset();
  if (mayTake && from.tensor->use_count() == 1) {
    std::swap(*from.tensor, *to.slot.tensor);
  } else {
    const Tensor &source = **from.tensor;
    llvm::copy(source.elements,
               to.slot.renew(source.shape, source.elements.size()).elements.data());
  }
  return to;
}

std::shared_ptr<Tensor> tensorOf(Decoder &decoder, Attribute attribute, Type type) {
  auto shaped = dyn_cast<RankedTensorType>(type);
  if (!decoder.layout.supports(type) || (shaped && !shaped.hasStaticShape())) {
    decoder.unsupported("a constant of type " + toText(type));
    return nullptr;
  }
  auto tensor = std::make_shared<Tensor>();
  if (shaped)
    llvm::append_range(tensor->shape, shaped.getShape());
  tensor->elements.resize(decoder.layout.sizeOf(type), Element::poison());
  return !attribute || moves::readConstant(decoder, attribute, type, tensor->elements) ? tensor
                                                                                       : nullptr;
}

void decodeDim(Decoder &decoder) {
  decoder.emit([source = decoder.operand(0), axis = Indices(decoder, decoder.op->getOperand(1)),
                result = decoder.result().data](Machine &machine) {
    ArrayRef<int64_t> shape;
    if (source.tensor)
      shape = (*source.tensor)->shape;
    else if (const BufferView *view = viewOf(machine, *source.data))
      shape = view->layout.shape;
    auto at = uint64_t(axis.read(machine)[0]);
    if (at >= shape.size())
      return machine.undefined("there is no such dimension");
    *result = {uint64_t(shape[at])};
  });
}

void decodeRank(Decoder &decoder) {
  decoder.emit([rank = cast<ShapedType>(decoder.op->getOperand(0).getType()).getRank(),
                result = decoder.result().data](Machine &) { *result = {uint64_t(rank)}; });
}

void decodeRead(Decoder &decoder) {
  decoder.emit([source = Shaped(decoder, decoder.op->getOperand(0)),
                indices = Indices(decoder, decoder.op->getOperands().drop_front()),
                result = decoder.result().data](Machine &machine) {
    if (const Element *element = source.at(machine, indices.read(machine)))
      *result = *element;
  });
}

} // namespace lockstep
