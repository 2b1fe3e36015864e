// Tensors as strided ranges of the buffer's words.
#pragma once

#include "backends/vulkan/Buffer.h"
#include "backends/vulkan/ShaderBuilder.h"

namespace lockstep {

using Shape = llvm::SmallVector<int64_t>;

/// The element at `i` is the word at `base + offset + dot(i, strides)`. Without a base, the address
/// counts from the start of the buffer.
struct WordView {
  mlir::Value base;
  int64_t offset = 0;
  Shape sizes;
  Shape strides;

  /// Row-major.
  static WordView dense(mlir::Value base, int64_t offset, llvm::ArrayRef<int64_t> sizes);
  bool isDense() const;
  /// Whether each element lies from `base` up to `end` words after it.
  bool endsBefore(int64_t end) const;
  /// The one element of a view of rank 0, at every position of `shape`.
  WordView splat(llvm::ArrayRef<int64_t> shape) const;
};

/// Whether an element of this type fits one word, which holds its bits extended with zeros.
bool fitsWord(mlir::Type type);

/// Hands out the words of one program, and builds the code that accesses them.
class Memory {
public:
  /// The first `reserved` words of a row are taken.
  Memory(ShaderBuilder &builder, mlir::Value buffer, mlir::Value row, size_t reserved)
      : builder(builder), buffer(buffer), row(row), reserved(reserved) {}

  /// New words of the row.
  WordView allocate(llvm::ArrayRef<int64_t> sizes);
  /// Words that the host fills in for all rows; nothing if the attribute cannot be read.
  std::optional<WordView> constant(mlir::Attribute attribute);
  bool isExhausted() const;

  /// The address of the first element.
  mlir::Value addressOf(const WordView &view);
  mlir::Value load(mlir::Value address, mlir::Type type);
  void store(mlir::Value address, mlir::Value value);
  /// Between a word and a scalar that fits it. They use arith ops, so that narrow types are
  /// emulated.
  mlir::Value fromWord(mlir::Value word, mlir::Type type);
  mlir::Value toWord(mlir::Value value);

  /// Builds loops over `sizes` in row-major order. `body` gets the current address in each view.
  void forEach(llvm::ArrayRef<int64_t> sizes, llvm::ArrayRef<WordView> views,
               llvm::function_ref<void(llvm::ArrayRef<mlir::Value>)> body);
  /// The two must have the same sizes and must not overlap.
  void copy(const WordView &from, const WordView &to);
  /// A dense copy in new words.
  WordView clone(const WordView &view);

  /// Makes the elements the next results that the host reads.
  void publish(WordView view);

  BufferPlan plan;

private:
  ShaderBuilder &builder;
  mlir::Value buffer;
  mlir::Value row;
  size_t reserved;
  /// The most trips of any nest of loops.
  uint64_t trips = 0;
};

} // namespace lockstep
