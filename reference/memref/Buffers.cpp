#include "reference/memref/Buffers.h"

#include "reference/Layout.h"

namespace lockstep {

Element Buffers::allocate(llvm::ArrayRef<int64_t> shape, Buffer::Storage storage) {
  size_t count = countOf(shape);
  if (count > maxValueElements - liveElements)
    return Element::poison();
  liveElements += count;
  buffers.push_back(
      std::make_unique<Buffer>(Buffer{std::vector(count, Element::poison()), storage}));
  return add({buffers.back().get(), Strided::dense(shape)});
}

void Buffers::free(Buffer &buffer) {
  liveElements -= buffer.elements.size();
  buffer = {{}, Buffer::Freed};
}

Element Buffers::add(BufferView view) {
  views.push_back(std::move(view));
  return {views.size() - 1};
}

} // namespace lockstep
