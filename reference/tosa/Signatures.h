// The operators of TOSA 1.0: their operands, and the element types that they are defined for.
#pragma once

#include "mlir/IR/Operation.h"

#include <vector>

namespace lockstep::tosaops {

/// The element types of TOSA 1.0, and `!tosa.shape`.
enum class Kind { None, Bool, I4, I8, I16, I32, I48, F8E4M3, F8E5M2, F16, BF16, F32, Shape };

/// The kind of a scalar, of a tensor's elements or of a shape; `None` if TOSA has no such type.
Kind kindOf(mlir::Type type);
/// The scalar type of `kind`; `index` for a shape.
mlir::Type typeOf(Kind kind, mlir::MLIRContext *context);
inline bool isFloat(Kind kind) { return kind >= Kind::F8E4M3 && kind <= Kind::F32; }

/// Profiles and extensions, as bits.
enum Feature : unsigned {
  ProInt = 1 << 0,
  ProFp = 1 << 1,
  ExtInt16 = 1 << 2,
  ExtInt4 = 1 << 3,
  ExtBf16 = 1 << 4,
  ExtFp8E4M3 = 1 << 5,
  ExtFp8E5M2 = 1 << 6,
  ExtFft = 1 << 7,
  ExtVariable = 1 << 8,
  ExtControlFlow = 1 << 9,
  ExtDoubleRound = 1 << 10,
  ExtInexactRound = 1 << 11,
  /// Needed to pass a compile-time operand at run time.
  ExtDynamic = 1 << 12,
};

/// The names that `--tosa-attach-target` has for the bits of `features`.
llvm::SmallVector<llvm::StringRef> namesOf(unsigned features);

/// One legal combination of element types.
struct Signature {
  Kind input = Kind::None;
  Kind output = Kind::None;
  /// The type of a convolution's weight, or of RESCALE's multiplier.
  Kind weight = Kind::None;
  /// The type that sums are kept in: the `acc_type` attribute, where the op has one.
  Kind accumulator = Kind::None;
  /// The value of RESIZE's `mode` or of RESCALE's `rounding_mode`.
  llvm::StringRef mode;
  /// One of these profiles is needed, and all of these extensions.
  unsigned profiles = 0;
  unsigned extensions = 0;
};

/// The greatest rank at level 8K.
constexpr int64_t maxRank = 6;

struct Operand {
  /// The field of the signature that gives the element type; or null, if that is `fixed`.
  Kind Signature::*field = nullptr;
  Kind fixed = Kind::None;
  int64_t leastRank = 0;
  int64_t greatestRank = maxRank;
  /// Whether the operand must be a constant, but for EXT-DYNAMIC.
  bool isCompileTime = false;

  Kind kindIn(const Signature &signature) const { return field ? signature.*field : fixed; }
};

/// The chapters of the specification.
enum class Family {
  Tensor,
  Activation,
  Binary,
  Unary,
  Ternary,
  Comparison,
  Reduction,
  Layout,
  ScatterGather,
  Image,
  Conversion,
  Data,
  ControlFlow,
  Variable,
};

struct Operator {
  /// The name in MLIR, without `tosa.`.
  llvm::StringRef name;
  Family family;
  /// In MLIR's order. The lists that control flow carries may have any types, and are left out.
  std::vector<Operand> operands;
  std::vector<Signature> signatures;
  /// The number of results, which all have the signature's output type.
  unsigned results = 1;
  /// Whether the last operand may be repeated.
  bool isVariadic = false;

  const Operand &operand(size_t index) const {
    return operands[std::min(index, operands.size() - 1)];
  }

  /// The signature that `op` has, or null if its types or ranks have no meaning. A rank may exceed
  /// `maxRank`, which only limits a level.
  const Signature *match(mlir::Operation *op) const;
};

/// Every operator but CUSTOM, whose meaning is the implementation's.
llvm::ArrayRef<Operator> operators();
const Operator *operatorNamed(llvm::StringRef name);

} // namespace lockstep::tosaops
