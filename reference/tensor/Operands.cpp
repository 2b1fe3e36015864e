#include "reference/tensor/Operands.h"

#include "reference/Values.h"
#include "reference/scalar/FloatMath.h"

#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace mlir;

namespace lockstep {
namespace {

OffsetSizeAndStrideOpInterface slicerOf(Decoder &decoder) {
  return cast<OffsetSizeAndStrideOpInterface>(decoder.op);
}

} // namespace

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

const BufferView *Shaped::accessible(Machine &machine, Access access) const {
  const BufferView *view = viewOf(machine, *slot.data);
  if (view && view->buffer->storage == Buffer::Freed)
    machine.undefined("a freed buffer is used");
  else if (view && view->buffer->storage == Buffer::Constant && access == Write)
    machine.undefined("a constant is written");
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

/// Which of several unit dimensions are dropped makes no difference to the elements.
Box::Box(Decoder &decoder, Type part)
    : offsets(decoder, slicerOf(decoder).getStaticOffsets(), slicerOf(decoder).getOffsets()),
      sizes(decoder, slicerOf(decoder).getStaticSizes(), slicerOf(decoder).getSizes()),
      strides(decoder, slicerOf(decoder).getStaticStrides(), slicerOf(decoder).getStrides()) {
  auto type = cast<ShapedType>(part);
  ArrayRef<int64_t> staticSizes = slicerOf(decoder).getStaticSizes();
  size_t surplus = staticSizes.size() - type.getRank();
  for (auto [axis, size] : llvm::enumerate(staticSizes)) {
    bool isWanted = int64_t(kept.size()) < type.getRank() && type.getDimSize(kept.size()) == 1;
    if (size == 1 && surplus > 0 && !isWanted)
      --surplus;
    else
      kept.push_back(axis);
  }
}

Strided Box::within(Machine &machine, const Strided &whole) const {
  if (machine.hasStopped())
    return {};
  std::optional<Strided> part =
      whole.slice(offsets.read(machine), sizes.read(machine), strides.read(machine));
  if (part)
    return part->permute(kept);
  machine.undefined("a slice is out of bounds");
  return {};
}

Regrouping::Regrouping(Decoder &decoder) {
  Operation *op = decoder.op;
  for (Attribute group : op->getAttrOfType<ArrayAttr>("reassociation"))
    groups.push_back(cast<ArrayAttr>(group).size());
  if (auto shape = op->getAttrOfType<DenseI64ArrayAttr>("static_output_shape"))
    expanded.emplace(decoder, shape.asArrayRef(), op->getOperands().drop_front());
}

Strided Regrouping::apply(Machine &machine, const Strided &from) const {
  Strided to = {.offset = from.offset};
  if (expanded)
    to.shape = expanded->read(machine);
  ArrayRef<int64_t> fine = expanded ? to.shape : from.shape;
  if (llvm::any_of(fine, [](int64_t size) { return size < 0; }) ||
      (groups.empty() && countOf(fine) != 1))
    machine.undefined("the sizes do not multiply up");
  size_t first = 0;
  for (auto [axis, length] : llvm::enumerate(groups)) {
    ArrayRef<int64_t> sizes = fine.slice(first, length);
    auto count = int64_t(countOf(sizes));
    if (expanded && count != from.shape[axis])
      machine.undefined("the sizes do not multiply up");
    if (machine.hasStopped())
      return {};
    Dims steps = Strided::dense(sizes).strides;
    std::optional<int64_t> stride;
    for (int64_t i = length; i-- > 0;) {
      if (expanded)
        steps[i] *= from.strides[axis];
      else if (sizes[i] > 1 && count > 0 && !stride)
        stride = from.strides[first + i];
      else if (sizes[i] > 1 && count > 0 && from.strides[first + i] != *stride * steps[i])
        machine.undefined("the collapsed dimensions are not contiguous");
    }
    if (expanded) {
      llvm::append_range(to.strides, steps);
    } else {
      to.shape.push_back(count);
      to.strides.push_back(stride.value_or(1));
    }
    first += length;
  }
  to.strides.resize(to.shape.size(), 1);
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
  if (!attribute)
    return tensor;
  if (llvm::Error error = fromAttribute(attribute, type, decoder.layout, tensor->elements)) {
    decoder.unsupported("a constant (" + llvm::toString(std::move(error)) + ")");
    return nullptr;
  }
  if (Scalar scalar = decoder.layout.scalarOf(type); scalar.format)
    for (Element &element : tensor->elements)
      element = movedThroughDevice(element, scalar, decoder.environment);
  return tensor;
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
