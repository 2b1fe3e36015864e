// What judging one program gives.
#pragma once

#include "llvm/Support/JSON.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace lockstep {

enum class Verdict { Ok, Unsupported, WrongCode, Crash, InvalidIR, Timeout };

/// The name that users see, such as `wrong-code`.
llvm::StringRef nameOf(Verdict verdict);
inline bool isFinding(Verdict verdict) { return verdict > Verdict::Unsupported; }

enum BackendKind : unsigned { Interp, Cpu, Vulkan };
constexpr std::array<llvm::StringLiteral, 3> backendNames = {"interp", "cpu", "vulkan"};

/// How much was really compared.
struct Tally {
  uint64_t programs = 0;
  uint64_t unsupported = 0;
  uint64_t ops = 0;
  /// Inputs tried, and those without undefined behaviour.
  uint64_t inputs = 0;
  uint64_t defined = 0;
  /// Defined inputs that at least one backend ran.
  uint64_t checks = 0;
  std::array<uint64_t, 3> checksByBackend{};
  /// Output elements of defined inputs, and those for which not everything is allowed.
  uint64_t elements = 0;
  uint64_t constrained = 0;
  /// Programs that a campaign gave to a vectorizer, and programs of `linalg` ops on scalars whose
  /// lowered code has vectors.
  uint64_t kernels = 0;
  uint64_t vectorized = 0;

  Tally &operator+=(const Tally &other);
};

/// A place in the source program. The line is 0 if it is unknown.
struct Place {
  uint64_t line = 0;
  uint64_t column = 0;

  bool operator==(const Place &) const = default;
};

struct Counterexample {
  struct Argument {
    Place place;
    std::string value;
    /// The exact value as an MLIR attribute; empty if it is too large to pass around.
    std::string literal;
  };
  struct Observation {
    std::string backend;
    std::string value;
  };

  std::vector<Argument> arguments;
  /// The result and the element that differ, if there is more than one.
  std::string subject;
  std::string allowed;
  std::vector<Observation> observations;
};

struct Outcome {
  Verdict verdict = Verdict::Ok;
  /// The reason for `unsupported`, or what went wrong.
  std::string message;
  /// The backend that showed the fault.
  std::string backend;
  /// The pass at fault; empty if the backend itself is.
  std::string pass;
  /// Whether the IR between that pass and another could not be judged, so that either may be.
  bool isGuess = false;
  /// Whether earlier passes had lowered the source's ops, so that this one never saw them.
  bool isIndirect = false;
  /// The rewrite pattern of that pass, or `folder of` and an op's name; empty if it is not known.
  std::string pattern;
  /// The function of MLIR in which it crashed, if that is known.
  std::string crashSite;
  /// Whether wrong code gave poison or undefined behaviour, rather than a wrong value.
  bool isUndefined = false;
  /// The source op that the verdict is about.
  std::string op;
  Place place;
  std::optional<Counterexample> counterexample;
  /// Each backend that could not run the program, with its reason.
  std::vector<Counterexample::Observation> skipped;
  Tally tally;
};

/// Combines the outcomes of the parts of one function: the first finding, else the first reason for
/// `unsupported`.
void merge(Outcome &whole, Outcome part);

llvm::json::Value toJSON(const Tally &tally);
llvm::json::Value toJSON(const Outcome &outcome);
bool fromJSON(const llvm::json::Value &value, Tally &tally, llvm::json::Path path);
bool fromJSON(const llvm::json::Value &value, Outcome &outcome, llvm::json::Path path);

/// A JSON string for text that may not be UTF-8.
llvm::json::Value textToJSON(llvm::StringRef text);

} // namespace lockstep
