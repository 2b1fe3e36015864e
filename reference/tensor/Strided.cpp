#include "reference/tensor/Strided.h"

#include "llvm/Support/MathExtras.h"

using llvm::ArrayRef;

namespace lockstep {
namespace {

void copyFrom(size_t axis, const Element *from, const Strided &source, Element *to,
              const Strided &target) {
  int64_t size = source.shape[axis];
  int64_t read = source.strides[axis];
  int64_t write = target.strides[axis];
  if (axis + 1 == source.shape.size()) {
    for (int64_t i = 0; i < size; ++i)
      to[i * write] = from[i * read];
    return;
  }
  for (int64_t i = 0; i < size; ++i)
    copyFrom(axis + 1, from + i * read, source, to + i * write, target);
}

/// The low 64 bits of the product. Only the stride of a dimension that is never stepped can wrap.
int64_t wrappingProduct(int64_t a, int64_t b) { return int64_t(uint64_t(a) * uint64_t(b)); }

} // namespace

size_t countOf(ArrayRef<int64_t> shape) {
  size_t count = 1;
  for (int64_t size : shape)
    if (__builtin_mul_overflow(count, size_t(size), &count))
      count = SIZE_MAX;
  return count;
}

Strided Strided::dense(ArrayRef<int64_t> shape) {
  Strided layout = {Dims(shape), Dims(shape.size(), 1)};
  for (size_t axis = shape.size(); axis-- > 1;)
    layout.strides[axis - 1] = wrappingProduct(layout.strides[axis], shape[axis]);
  return layout;
}

std::optional<Strided> Strided::slice(ArrayRef<int64_t> starts, ArrayRef<int64_t> sizes,
                                      ArrayRef<int64_t> steps) const {
  Strided part = {Dims(sizes), strides, offset};
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    int64_t step = steps.empty() ? 1 : steps[axis];
    __int128 last = starts[axis] + (__int128(sizes[axis]) - 1) * step;
    if (sizes[axis] < 0 || starts[axis] < 0 || starts[axis] > shape[axis] ||
        (sizes[axis] > 0 && (starts[axis] == shape[axis] || last < 0 || last >= shape[axis])))
      return std::nullopt;
    part.offset += starts[axis] * strides[axis];
    part.strides[axis] = wrappingProduct(strides[axis], step);
  }
  return part;
}

Strided Strided::permute(ArrayRef<int64_t> order) const {
  Strided permuted = {.offset = offset};
  for (int64_t axis : order) {
    permuted.shape.push_back(shape[axis]);
    permuted.strides.push_back(strides[axis]);
  }
  return permuted;
}

Strided Strided::broadcast(ArrayRef<int64_t> sizes) const {
  Strided repeated = {Dims(sizes), strides, offset};
  for (size_t axis = 0; axis < shape.size(); ++axis)
    if (shape[axis] == 1)
      repeated.strides[axis] = 0;
  return repeated;
}

void copyStrided(const Element *from, const Strided &source, Element *to, const Strided &target) {
  if (source.shape.empty())
    to[target.offset] = from[source.offset];
  else if (!llvm::is_contained(source.shape, 0))
    copyFrom(0, from + source.offset, source, to + target.offset, target);
}

void pack(const Element *from, const Strided &source, Element *to) {
  copyStrided(from, source, to, Strided::dense(source.shape));
}

} // namespace lockstep
