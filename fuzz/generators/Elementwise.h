// Makes ops on scalars and vectors from a table of signatures.
#pragma once

#include "fuzz/generators/FunctionBuilder.h"

namespace lockstep {

/// The operands and the results of an op, a letter each, in terms of a type T that is chosen first.
///
/// | Operand | Meaning                         | Result | Meaning                          |
/// |---------|---------------------------------|--------|----------------------------------|
/// | T, t    | T; its element type             | T, t   | T; its element type              |
/// | ?       | a condition                     | B      | booleans                         |
/// | V, D    | a signed dividend; a divisor    | I, F   | some integers; some floats       |
/// | S, s    | a shift count, as T; any width  | W, N   | wider than T; narrower           |
/// | o, n    | a bit field's offset; its count | O      | another width                    |
/// | L, H    | a lower bound; an upper one     | E      | the other kind, of equal width   |
/// | P, G    | positive; at least 1            | X      | index, or integers if T is index |
/// | U, A    | within ±1; within ±3            | 2      | a struct of two T                |
/// | Z       | from 0 to 1                     | Y      | T of another signedness          |
/// | C, c    | fits the result, signed; not    |        |                                  |
/// | e, x    | a small integer; of any width   |        |                                  |
/// | v       | a lane's index                  |        |                                  |
struct OpSignature {
  enum Trait : unsigned {
    // What T's elements may be.
    Bool = 1 << 0,
    Integer = 1 << 1,
    Index = 1 << 2,
    Float = 1 << 3,
    // Limits on T.
    NotSigned = 1 << 4,
    Only32 = 1 << 5,
    UpTo32 = 1 << 6,
    /// Of up to four components.
    OnlyVector = 1 << 7,
    // Attributes that the op takes.
    Wraps = 1 << 8,
    Exact = 1 << 9,
    Fast = 1 << 10,
    Rounds = 1 << 11,
    Compares = 1 << 12,
  };

  llvm::StringLiteral name;
  unsigned traits;
  llvm::StringLiteral operands;
  llvm::StringLiteral results;
};

/// The types of one program.
struct Palette {
  /// Keeps the `candidates` that the steering allows, and picks a few for most ops to work on.
  Palette(Workshop &workshop, llvm::ArrayRef<mlir::Type> candidates,
          llvm::ArrayRef<int64_t> vectorLengths);

  /// `element`, or a vector of it.
  mlir::Type shaped(Choices &choices, mlir::Type element) const;
  /// A scalar or vector type whose element `fits`; or null.
  mlir::Type draw(Choices &choices, llvm::function_ref<bool(mlir::Type)> fits) const;

  /// What casts can give. Empty if the user has ruled out all candidates.
  llvm::SmallVector<mlir::Type> all;
  llvm::SmallVector<mlir::Type> favourites;
  /// 0 if the program has no vectors.
  int64_t lanes = 0;
};

/// A random part of `table`: programs differ in which ops they use at all, so that rare ops meet.
llvm::SmallVector<const OpSignature *> chooseMix(Workshop &workshop,
                                                 llvm::ArrayRef<OpSignature> table);

/// The names of the ops with which operands are kept in range.
struct Guards {
  llvm::StringLiteral bitwiseAnd;
  llvm::StringLiteral bitwiseOr;
};

/// Tries to add an op of `signature`. Its operands mostly keep it defined.
void addElementwise(FunctionBuilder &function, const Palette &palette, const Guards &guards,
                    const OpSignature &signature, llvm::ArrayRef<mlir::NamedAttribute> attributes);

/// `element` in the shape of `type`.
mlir::Type shapedLike(mlir::Type type, mlir::Type element);

} // namespace lockstep
