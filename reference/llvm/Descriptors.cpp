#include "reference/llvm/Descriptors.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;

namespace lockstep {
namespace {

constexpr size_t descriptorHead = 3;

/// The width and the format of each scalar, with a descriptor in place of each tensor. A float that
/// LLVM holds in an integer is thus not the same.
SmallVector<std::pair<unsigned, const FloatFormat *>> scalarsOf(const Layout &layout,
                                                                TypeRange types) {
  SmallVector<std::pair<unsigned, const FloatFormat *>> scalars;
  for (Type type : types) {
    if (auto tensor = dyn_cast<RankedTensorType>(type))
      scalars.append(descriptorHead + 2 * tensor.getRank(), {64, nullptr});
    else
      forEachScalar(layout.runsOf(type), [&](const Scalar &scalar, size_t) {
        scalars.emplace_back(scalar.width, scalar.format);
      });
  }
  return scalars;
}

} // namespace

Descriptors::Port::Port(const Layout &layout, Type type)
    : type(type), elements(layout.sizeOf(type)) {
  if (auto tensor = dyn_cast<RankedTensorType>(type)) {
    image.emplace(layout, tensor.getElementType());
    bytes = extentOf(layout, tensor.getElementType()).size;
    shape = Dims(tensor.getShape());
  }
}

std::optional<Descriptors> Descriptors::of(FunctionOpInterface function, const Layout &layout,
                                           TypeRange arguments, TypeRange results) {
  bool hasTensors = false;
  for (TypeRange types : {arguments, results})
    for (Type type : types) {
      hasTensors |= isa<TensorType>(type);
      if (isa<TensorType>(type) && layout.scalarOf(type).size() != 1)
        return std::nullopt;
    }
  if (!hasTensors || !isa<LLVM::LLVMFuncOp>(function) ||
      scalarsOf(layout, function.getArgumentTypes()) != scalarsOf(layout, arguments) ||
      scalarsOf(layout, function.getResultTypes()) != scalarsOf(layout, results))
    return std::nullopt;
  Descriptors descriptors;
  for (Type type : arguments)
    descriptors.arguments.emplace_back(layout, type);
  for (Type type : results)
    descriptors.results.emplace_back(layout, type);
  return descriptors;
}

void Descriptors::pass(Machine &machine, ArrayRef<Element> row, ArrayRef<Slot> slots) const {
  SmallVector<Element, 32> flat;
  for (const Port &port : arguments) {
    ArrayRef<Element> value = row.take_front(port.elements);
    row = row.drop_front(port.elements);
    if (!port.image) {
      llvm::append_range(flat, value);
      continue;
    }
    Element pointer = machine.allocate(port.elements * port.bytes);
    pointer.extra = alignof(std::max_align_t);
    if (machine.hasStopped())
      return;
    Element *memory = machine.access(pointer, port.elements * port.bytes);
    for (auto [index, element] : llvm::enumerate(value))
      if (!element.isPoison())
        port.image->write(&element, memory + index * port.bytes, /*oneExecution=*/true);
    flat.append({pointer, pointer, Element()});
    Strided layout = Strided::dense(port.shape);
    for (int64_t number : llvm::concat<int64_t>(layout.shape, layout.strides))
      flat.push_back({uint64_t(number)});
  }
  for (Element *next = flat.data(); const Slot &slot : slots)
    slot.assign({std::exchange(next, next + slot.size)});
}

void Descriptors::collect(Machine &machine, ArrayRef<Slot> slots, std::vector<Element> &row) {
  const Element *next = slots.empty() ? nullptr : slots.front().data;
  for (Port &port : results) {
    size_t rank = port.shape.size();
    ArrayRef<Element> value(next, port.image ? descriptorHead + 2 * rank : port.elements);
    next = value.end();
    if (!port.image) {
      llvm::append_range(row, value);
      continue;
    }
    for (size_t axis = 0; axis < rank; ++axis)
      port.shape[axis] = int64_t(value[descriptorHead + axis].word);
    if (llvm::any_of(value.drop_front(), std::mem_fn(&Element::isPoison)) ||
        countOf(port.shape) > maxValueElements)
      return machine.undefined("a memref that is poison or freed is returned");
    Dims position(rank);
    for (size_t left = countOf(port.shape); left > 0; --left, advance(position, port.shape)) {
      uint64_t offset = value[2].word;
      for (size_t axis = 0; axis < rank; ++axis)
        offset += position[axis] * value[descriptorHead + rank + axis].word;
      const Element *memory =
          machine.access({value[1].word + offset * port.bytes}, port.image->size());
      if (!memory)
        return;
      port.image->read(memory, &row.emplace_back());
    }
  }
}

SmallVector<Type> Descriptors::resultTypes() const {
  SmallVector<Type> types;
  for (const Port &port : results)
    types.push_back(port.image ? cast<RankedTensorType>(port.type).clone(port.shape) : port.type);
  return types;
}

} // namespace lockstep
