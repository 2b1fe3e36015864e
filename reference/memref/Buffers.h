// The memory that memrefs refer to.
#pragma once

#include "reference/tensor/Strided.h"

#include <memory>
#include <vector>

namespace lockstep {

struct Buffer {
  /// `Heap` buffers can be freed, and `Constant` ones cannot be written.
  enum Storage : uint8_t { Heap, Fixed, Constant, Freed };

  std::vector<Element> elements;
  Storage storage;
};

/// What a memref stands for. Its layout stays inside its buffer.
struct BufferView {
  Buffer *buffer;
  Strided layout;
};

/// The buffers of one run. A memref is one element, which numbers a view.
class Buffers {
public:
  void clear() {
    if (views.empty())
      return;
    buffers.clear();
    views.clear();
    liveElements = 0;
  }

  /// A memref of a new row-major buffer, all poison; or poison, if the memory limit is reached.
  Element allocate(llvm::ArrayRef<int64_t> shape, Buffer::Storage storage);
  void free(Buffer &buffer);

  Element add(BufferView view);
  /// The view that `memref` stands for, until the next is added; or null if there is none.
  const BufferView *find(const Element &memref) const {
    return memref.isPoison() || memref.word >= views.size() ? nullptr : &views[memref.word];
  }

private:
  std::vector<std::unique_ptr<Buffer>> buffers;
  std::vector<BufferView> views;
  size_t liveElements = 0;
};

} // namespace lockstep
