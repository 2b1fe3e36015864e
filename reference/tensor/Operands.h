// How ops on tensors and memrefs read their operands and write their results.
#pragma once

#include "reference/Decoder.h"

namespace lockstep {

/// An integer element, read as signed.
inline int64_t signedOf(const Element &element, unsigned width) {
  return llvm::SignExtend64(element.word, width);
}

/// The low `width` bits of `value`.
inline Element integerOf(int64_t value, unsigned width) {
  return {uint64_t(value) & (~uint64_t(0) >> (64 - width))};
}

/// Whether `shape` is one that a type with the dimensions `declared` may have.
bool fitsShape(llvm::ArrayRef<int64_t> shape, llvm::ArrayRef<int64_t> declared);

/// Adds a step that is undefined unless the tensor `value` has a shape that `type` allows.
void emitShapeCheck(Decoder &decoder, mlir::Value value, mlir::Type type);

/// A list of indices or sizes, each a constant or an SSA value.
class Indices {
public:
  Indices(Decoder &decoder, mlir::ValueRange values);
  /// `values` stand in, in order, for the entries of `constants` that are dynamic.
  Indices(Decoder &decoder, llvm::ArrayRef<int64_t> constants, mlir::ValueRange values);

  /// The current numbers. Poison is undefined.
  Dims read(Machine &machine) const;

private:
  struct Variable {
    size_t position;
    const Element *value;
    unsigned width;
  };
  Dims constants;
  llvm::SmallVector<Variable, 4> variables;
};

/// Scalars in memory, and how they lie there.
struct ElementView {
  Element *data = nullptr;
  Strided layout;
};

/// Unless the run has stopped. Shapes that differ are undefined.
void copyView(Machine &machine, const ElementView &from, const ElementView &to);

/// The view that `memref` stands for; or null, having stopped the run.
const BufferView *viewOf(Machine &machine, const Element &memref);

/// A tensor, a memref or a scalar, whose scalars each take one element.
class Shaped {
public:
  enum Access { Read, Write };

  /// The op is unsupported if the scalars are wider.
  Shaped(Decoder &decoder, mlir::Value value);

  /// Stops the run if `buffer` is freed, or is constant and to be written.
  static void checkAccess(Machine &machine, const Buffer &buffer, Access access);

  /// These check a memref so, and also stop the run if it is poison.
  ElementView view(Machine &machine, Access access = Read) const;
  /// Null if the run has stopped, as it does if `position` is out of bounds.
  Element *at(Machine &machine, llvm::ArrayRef<int64_t> position, Access access = Read) const;

  const Tensor &tensor() const { return **slot.tensor; }

  Slot slot;

private:
  const BufferView *accessible(Machine &machine, Access access) const;

  bool isMemRef;
};

/// A tensor that the current op defines.
class Output {
public:
  Output(Decoder &decoder, unsigned index = 0);

  /// The elements of a new tensor, yet to be set. May be null if there are none, and is null if the
  /// run has stopped, as it does if the result cannot have this shape.
  Element *create(Machine &machine, llvm::ArrayRef<int64_t> shape) const;

  Shaped shaped;

private:
  llvm::ArrayRef<int64_t> declared;
};

/// A result that starts as one of the op's operands. It takes that tensor over if nothing else
/// needs it, so that a loop of updates copies nothing.
class Update {
public:
  Update(Decoder &decoder, mlir::Value operand, unsigned result = 0);

  /// The result, holding the operand's value and ready to be written.
  const Shaped &start() const;

private:
  Slot from;
  Shaped to;
  bool mayTake;
};

/// The tensor, or single scalar, that `attribute` denotes; or null, with the op unsupported.
std::shared_ptr<Tensor> tensorOf(Decoder &decoder, mlir::Attribute attribute, mlir::Type type);

/// The semantics that `tensor` and `memref` share.
void decodeDim(Decoder &decoder);
void decodeRank(Decoder &decoder);
void decodeRead(Decoder &decoder);

} // namespace lockstep
