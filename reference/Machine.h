// The state of one run of a decoded function.
#pragma once

#include "reference/Element.h"
#include "reference/memref/Buffers.h"

#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseMap.h"

#include <memory>
#include <string>

namespace lockstep {

/// How a run ended.
enum class Status { Defined, Undefined, OutOfFuel, Unsupported };

/// No memory holds more elements than this. A run that asks for such a buffer stops with the reason
/// `vastBuffer`.
constexpr int64_t vastSize = int64_t(1) << 40;
inline constexpr const char *vastBuffer = "a buffer exceeds any memory limit";

namespace sparse {
struct Contents;
} // namespace sparse

struct Tensor {
  llvm::SmallVector<int64_t, 4> shape;
  std::vector<Element> elements;
  /// Stands for the elements if the type has a sparse encoding.
  std::shared_ptr<const sparse::Contents> sparse;
};

/// Where an SSA value lives while its function runs. Tensors are shared, since their size may be
/// dynamic; every other value has elements of its own.
struct Slot {
  Element *data = nullptr;
  size_t size = 0;
  std::shared_ptr<const Tensor> *tensor = nullptr;

  void assign(const Slot &from) const {
    if (tensor)
      *tensor = *from.tensor;
    else if (size == 1)
      *data = *from.data;
    else
      std::copy_n(from.data, size, data);
  }

  /// Makes the slot's tensor one that nothing shares, of `count` elements that are yet to be set.
  Tensor &renew(llvm::ArrayRef<int64_t> shape, size_t count) const;
};

class Machine {
public:
  void reset(uint64_t newFuel, bool newChoice) {
    status = Status::Defined;
    fuel = newFuel;
    choice = newChoice;
    culprit = nullptr;
    heap.clear();
    allocations.clear();
    globals.clear();
    variables.clear();
    buffers.clear();
  }

  /// Ends the run. The first cause stands.
  void stop(Status cause, const char *why) {
    if (status != Status::Defined)
      return;
    status = cause;
    reason = why;
  }
  void undefined(const char *why) { stop(Status::Undefined, why); }

  bool hasStopped() const { return status != Status::Defined; }

  /// Pays for a jump or a call.
  void burnFuel() {
    if (fuel == 0)
      stop(Status::OutOfFuel, "the loop fuel ran out");
    else
      --fuel;
  }

  /// A pointer to `size` new elements, all poison. Its low 32 bits are the offset.
  Element allocate(size_t size);
  /// Ends the life of the allocation that starts at `pointer`. Freeing null does nothing.
  void release(const Element &pointer);
  /// A pointer to the global variable `symbol`, which starts each run as poison.
  Element global(mlir::Operation *symbol, size_t size);
  /// The `size` elements at `pointer`; or null, having stopped the run.
  Element *access(const Element &pointer, size_t size);

  /// A memref of a new buffer that holds `elements`, or poison if there are none.
  Element allocateBuffer(llvm::ArrayRef<int64_t> shape, llvm::ArrayRef<Element> elements,
                         Buffer::Storage storage);

  Status status = Status::Defined;
  const char *reason = "";
  /// The op that stopped the run.
  mlir::Operation *culprit = nullptr;
  uint64_t fuel = 0;
  /// Which way one execution goes where a specification leaves a choice.
  bool choice = false;

  Buffers buffers;
  /// The pointers and memrefs of the global variables that are in memory, by their declarations.
  llvm::SmallDenseMap<mlir::Operation *, Element> globals;
  /// The global variables that hold whole values and have been set, by their declarations.
  llvm::SmallDenseMap<mlir::Operation *, std::shared_ptr<const Tensor>> variables;

private:
  struct Allocation {
    size_t start;
    size_t size;
  };

  std::vector<Element> heap;
  std::vector<Allocation> allocations;
};

} // namespace lockstep
