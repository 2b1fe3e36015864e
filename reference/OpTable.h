// The meaning of each op, by name.
#pragma once

#include "reference/Rules.h"

#include "mlir/IR/Operation.h"
#include "llvm/ADT/StringMap.h"

#include <functional>

namespace lockstep {

class Decoder;

/// Emits the steps for the decoder's current op.
using Semantics = std::function<void(Decoder &)>;
using RulesReader = Rules (*)(mlir::Operation *);

class OpTable {
public:
  struct Entry {
    /// Empty for a terminator whose meaning is its parent's business, such as `scf.yield`.
    Semantics semantics;
    RulesReader readRules;
  };
  using Definition = std::pair<llvm::StringRef, Semantics>;

  static const OpTable &get();

  const Entry *find(mlir::OperationName name) const;
  /// For an op with a sparse operand or result.
  const Entry *findOnSparse(mlir::OperationName name) const;
  std::vector<llvm::StringRef> names() const;

  /// Defines the ops named `prefix` + name. `readRules` may be null.
  void define(llvm::StringRef prefix, RulesReader readRules,
              std::initializer_list<Definition> definitions);
  /// Defines every op that has this interface and no definition by name.
  void defineInterface(mlir::TypeID interface, Semantics semantics);
  /// Defines what ops that are meant for dense tensors do with sparse ones.
  void defineOnSparse(std::initializer_list<Definition> definitions);

private:
  llvm::StringMap<Entry> entries;
  llvm::StringMap<Entry> sparseEntries;
  std::vector<std::pair<mlir::TypeID, Entry>> interfaces;
};

// One function per file of semantics.
void defineArith(OpTable &table);
void defineMath(OpTable &table);
void defineControlFlow(OpTable &table);
void defineStructuredControlFlow(OpTable &table);
void defineBuiltin(OpTable &table);
void defineSpirvCore(OpTable &table);
void defineSpirvExtended(OpTable &table);
void defineSpirvLinearAlgebra(OpTable &table);
void defineSpirvMemory(OpTable &table);
void defineSpirvPacking(OpTable &table);
void defineLlvmCore(OpTable &table);
void defineLlvmIntrinsics(OpTable &table);
void defineLlvmMemory(OpTable &table);
void defineTosa(OpTable &table);
void defineLinalg(OpTable &table);
void defineTensor(OpTable &table);
void defineMemRef(OpTable &table);
void defineMlProgram(OpTable &table);
void defineAffine(OpTable &table);
void defineIndex(OpTable &table);
void defineSparseTensor(OpTable &table);
void defineSparseStorage(OpTable &table);
void defineVector(OpTable &table);
void defineLlvmVectors(OpTable &table);

/// The flags of `arith` and `math` ops.
Rules readArithRules(mlir::Operation *op);
/// SPIR-V's decorations. It makes undefined the overflows that other dialects make poison.
Rules readSpirvRules(mlir::Operation *op);
Rules readLlvmRules(mlir::Operation *op);

} // namespace lockstep
