// The combinations of types and ranks that a verifier is asked about, and which of them are legal.
#pragma once

#include "reference/tosa/Signatures.h"

#include <optional>

namespace lockstep::conform {

/// The two forms of TOSA's operators: the `tosa` dialect, and the `spirv.Tosa` ops.
enum class Form { Tosa, Spirv };

struct ElementType {
  /// `None` for a type that TOSA lacks.
  tosaops::Kind kind;
  /// For each form; empty if that cannot write it.
  std::array<llvm::StringRef, 2> spellings;

  llvm::StringRef in(Form form) const { return spellings[size_t(form)]; }
};

/// The type of an operand or a result. Its sizes are 1 wherever the operator allows that.
struct ProbeType {
  /// Null for a `!tosa.shape`.
  const ElementType *element;
  int64_t rank;
};

/// One op, alone in a function.
struct Probe {
  const tosaops::Operator *definition;
  Form form;
  llvm::SmallVector<ProbeType, 5> operands;
  /// For the declaration of a variable, its type.
  llvm::SmallVector<ProbeType, 2> results;
  /// Null unless the op has an `acc_type`.
  const ElementType *accumulator = nullptr;
  llvm::StringRef mode;
  bool scale32 = false;
  bool isInputUnsigned = false;
  bool isOutputUnsigned = false;
  /// A compile-time operand that is an argument instead of a constant.
  std::optional<size_t> runTimeOperand;

  /// Whether it differs from a legal probe by its ranks.
  bool variesRank = false;
  /// Null if TOSA 1.0 forbids the probe at level 8K, whatever the profile.
  const tosaops::Signature *signature = nullptr;
};

/// The operators that `form` has and that can stand alone.
std::vector<const tosaops::Operator *> operatorsOf(Form form);

/// The name of the op, such as `tosa.add`.
std::string opNameOf(const tosaops::Operator &definition, Form form);

/// Starts with the legal signatures. Then come all combinations of input, weight, result,
/// accumulator and mode; each legal signature with one type changed; and the ranks on both sides of
/// each limit.
std::vector<Probe> probesOf(const tosaops::Operator &definition, Form form);

/// The legal ones among them, which are much quicker to list.
std::vector<Probe> legalProbesOf(const tosaops::Operator &definition, Form form);

} // namespace lockstep::conform
