// The points of a kernel's loops at which something is stored.
#pragma once

#include "reference/affine/Expression.h"
#include "reference/sparse/KernelBody.h"

namespace lockstep::sparse {

/// An operand of a kernel, and how the loops index it.
struct Access {
  Access(Decoder &decoder, mlir::Value value, mlir::AffineMap map);

  /// Whether each subscript is a loop of its own.
  bool isPlain() const { return subscripts.empty(); }

  AnyTensor tensor;
  /// For each subscript, the loop that it is, or -1.
  Dims loops;
  /// Empty if it is plain.
  llvm::SmallVector<Expression, 0> subscripts;
};

/// One run of a kernel's loops. It leaps from one stored entry to the next, so that its time
/// follows the entries and not the size of the space.
class Points {
public:
  /// `order` lists the loops from the outermost. May stop the run.
  Points(Machine &machine, llvm::ArrayRef<Access> operands, llvm::ArrayRef<int64_t> order);

  /// Calls `visit` at each point of `support`, and perhaps at more, until the run stops.
  void forEach(const Support &support, llvm::function_ref<void()> visit);

  /// What an operand holds at the current point; null if that is absent.
  const Element *read(size_t operand);

  /// The current point, by loop.
  Dims point;

private:
  /// An operand's entries have keys, which are their offsets in a dense tensor. If a sparse operand
  /// is plain, that tensor has its dimensions in the order of the loops.
  struct Cursor {
    /// The first entry whose key is at least `key`.
    size_t seek(uint64_t key);

    const Element *values = nullptr;
    std::vector<uint64_t> keys;
    std::vector<Element> sorted;
    size_t last = 0;
    /// By dimension.
    Dims strides;
    /// By depth: how far that loop moves the key, and the keys that the outer loops leave.
    Dims steps;
    Dims starts;
    Dims spans;
  };

  void open(const Access &operand, Cursor &cursor);
  void descend(size_t depth, const Support &support, llvm::function_ref<void()> visit);
  int64_t next(size_t depth, const Support &support, int64_t from);

  Machine &machine;
  llvm::ArrayRef<Access> operands;
  llvm::ArrayRef<int64_t> order;
  llvm::SmallVector<Cursor, 4> cursors;
  Dims sizes;
  size_t trips = 0;
};

} // namespace lockstep::sparse
