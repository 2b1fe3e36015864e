#include "reference/Machine.h"

namespace lockstep {

constexpr size_t maxHeapElements = size_t(1) << 24;

Tensor &Slot::renew(llvm::ArrayRef<int64_t> shape, size_t count) const {
  if (tensor->use_count() != 1)
    *tensor = std::make_shared<Tensor>();
  auto &own = const_cast<Tensor &>(**tensor);
  own.shape.assign(shape.begin(), shape.end());
  own.elements.resize(count);
  return own;
}

Element Machine::allocate(size_t size) {
  if (size > maxHeapElements - heap.size()) {
    stop(Status::Unsupported, "the variables exceed the reference's memory limit");
    return Element::poison();
  }
  allocations.push_back({heap.size(), size});
  heap.resize(heap.size() + size, Element::poison());
  return {uint64_t(allocations.size()) << 32};
}

void Machine::release(const Element &pointer) {
  if (pointer.word == 0 && !pointer.isPoison())
    return;
  if (uint32_t(pointer.word) != 0 || !access(pointer, 0))
    return undefined("what is freed is no live allocation");
  allocations[(pointer.word >> 32) - 1].size = 0;
}

Element Machine::allocateBuffer(llvm::ArrayRef<int64_t> shape, llvm::ArrayRef<Element> elements,
                                Buffer::Storage storage) {
  Element memref = buffers.allocate(shape, storage);
  if (memref.isPoison())
    stop(Status::Unsupported, countOf(shape) > vastSize
                                  ? vastBuffer
                                  : "the buffers exceed the reference's memory limit");
  else
    llvm::copy(elements, buffers.find(memref)->buffer->elements.begin());
  return memref;
}

Element Machine::global(mlir::Operation *symbol, size_t size) {
  auto [entry, isNew] = globals.try_emplace(symbol);
  if (isNew)
    entry->second = allocate(size);
  return entry->second;
}

Element *Machine::access(const Element &pointer, size_t size) {
  uint64_t number = (pointer.word >> 32) - 1;
  size_t offset = uint32_t(pointer.word);
  if (pointer.isPoison() || number >= allocations.size() ||
      offset + size > allocations[number].size) {
    undefined("memory access out of bounds");
    return nullptr;
  }
  return heap.data() + allocations[number].start + offset;
}

} // namespace lockstep
