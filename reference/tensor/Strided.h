// Where the scalars of a tensor, a memref or a part of one lie.
#pragma once

#include "reference/Element.h"

#include "llvm/ADT/SmallVector.h"

#include <optional>

namespace lockstep {

/// One number per dimension.
using Dims = llvm::SmallVector<int64_t, 6>;

/// The product of sizes that are not negative. It saturates.
size_t countOf(llvm::ArrayRef<int64_t> shape);

/// Steps `position` to the next one in row-major order. After the last, returns false.
inline bool advance(llvm::MutableArrayRef<int64_t> position, llvm::ArrayRef<int64_t> shape) {
  for (size_t axis = shape.size(); axis-- > 0; position[axis] = 0)
    if (++position[axis] < shape[axis])
      return true;
  return false;
}

/// Position `p` lies at `offset` plus the sum of `p[i] * strides[i]`.
struct Strided {
  Dims shape;
  Dims strides;
  int64_t offset = 0;

  /// Row-major.
  static Strided dense(llvm::ArrayRef<int64_t> shape);

  /// A box, or nothing if it is out of bounds. The steps are 1 unless given.
  std::optional<Strided> slice(llvm::ArrayRef<int64_t> starts, llvm::ArrayRef<int64_t> sizes,
                               llvm::ArrayRef<int64_t> steps = {}) const;
  /// Dimension `i` of the result is dimension `order[i]`.
  Strided permute(llvm::ArrayRef<int64_t> order) const;
  /// Repeats the dimensions of size 1 to reach `sizes`.
  Strided broadcast(llvm::ArrayRef<int64_t> sizes) const;
};

/// Copies between two layouts of one shape.
void copyStrided(const Element *from, const Strided &source, Element *to, const Strided &target);
/// Copies into row-major order.
void pack(const Element *from, const Strided &source, Element *to);

} // namespace lockstep
