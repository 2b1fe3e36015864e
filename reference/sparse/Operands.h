// How ops read and make sparse tensors.
#pragma once

#include "reference/sparse/Packed.h"
#include "reference/tensor/Operands.h"

namespace lockstep::sparse {

/// Whether the reference can hold values of `type` as sparse tensors.
bool isHeld(const Layout &layout, mlir::Type type);

/// What an absent float reads as where its sign is open: either zero, unless following one
/// execution.
Element absentValue(const Scalar &scalar, const Environment &environment);

/// A tensor, sparse or dense, that an op reads or defines.
class AnyTensor {
public:
  AnyTensor(Decoder &decoder, mlir::Value value);

  const Tensor &tensor() const { return **slot.tensor; }
  const Contents &contents() const { return *tensor().sparse; }
  /// Having stopped the run if insertions await a `load`.
  const Storage &storage(Machine &machine) const;

  /// The stored entries, or the nonzeros of a dense tensor, in dimensions.
  Entries entries(Machine &machine) const;

  /// These define the tensor, or stop the run if it cannot have such a value. `entries` are in
  /// dimensions and in any order; a dense tensor has `absent` elsewhere.
  void setEntries(Machine &machine, llvm::ArrayRef<int64_t> shape, const Entries &entries,
                  bool isExact, const Element &absent = {}) const;
  /// `entries` are in levels, in the order of storage.
  void setStored(Machine &machine, llvm::ArrayRef<int64_t> shape, const Entries &entries,
                 Contents contents) const;
  void setContents(Machine &machine, llvm::ArrayRef<int64_t> shape, Contents contents) const;

  Slot slot;
  Scalar scalar;
  /// Set for a sparse tensor.
  std::optional<Format> format;

private:
  llvm::ArrayRef<int64_t> declared;
};

/// Whether `op` is a structured op that reads or writes a sparse tensor, or that a compiler could
/// fuse with one that does, through at most `depth` others.
bool isKernel(mlir::Operation *op, unsigned depth = 8);
void decodeKernel(Decoder &decoder);

} // namespace lockstep::sparse
