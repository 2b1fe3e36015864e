// What a sparse tensor's encoding says about its storage.
#pragma once

#include "reference/tensor/Strided.h"

#include "mlir/IR/BuiltinTypes.h"

namespace lockstep::sparse {

/// Whether `type` is a tensor with a sparse encoding.
bool isSparse(mlir::Type type);
bool hasSparse(mlir::TypeRange types);

/// `type` without its encoding, if it has one.
mlir::Type withoutEncoding(mlir::Type type);

struct Level {
  enum Kind : uint8_t { Dense, Compressed, Loose, Singleton, Structured };

  bool hasPositions() const { return kind == Compressed || kind == Loose; }

  Kind kind = Dense;
  bool isUnique = true;
  /// Its coordinate is that of `dimension`, divided by `divisor`, modulo `modulus` unless that is
  /// 0.
  unsigned dimension = 0;
  int64_t divisor = 1;
  int64_t modulus = 0;
  /// How many coordinates a structured level stores under each parent.
  int64_t stored = 0;

  /// The numbers of its arrays. The coordinate at position `p` is entry `p * stride + offset`.
  unsigned positions = 0;
  unsigned coordinates = 0;
  unsigned stride = 1;
  unsigned offset = 0;
};

struct Format {
  /// Nothing for a type that is not sparse, or has slices, batches or other maps than blocks.
  static std::optional<Format> of(mlir::Type type);

  /// Nothing if the blocks do not divide `shape`.
  std::optional<Dims> levelSizes(llvm::ArrayRef<int64_t> shape) const;
  void toLevels(const int64_t *inDimensions, int64_t *inLevels) const;
  void toDimensions(const int64_t *inLevels, int64_t *inDimensions) const;

  bool isAllDense() const;
  /// Whether the last level is loose, and can thus have gaps.
  bool endsLoose() const { return levels.back().kind == Level::Loose; }

  mlir::RankedTensorType type;
  llvm::SmallVector<Level, 4> levels;
  /// The arrays of positions and coordinates, in the order in which `assemble` takes them.
  llvm::SmallVector<mlir::RankedTensorType, 4> arrays;
  bool isOrdered = true;
  /// The largest position and coordinate that the arrays can hold.
  int64_t maxPosition = 0;
  int64_t maxCoordinate = 0;
  /// What every stored entry holds, if the encoding says.
  mlir::Attribute explicitValue;
};

} // namespace lockstep::sparse
