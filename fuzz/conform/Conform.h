// Compares what verifiers accept and lowerings convert with TOSA's table of legal signatures.
#pragma once

#include "fuzz/JudgePool.h"
#include "fuzz/conform/Probes.h"
#include "fuzz/conform/Verifier.h"

namespace lockstep::conform {

/// The probes of one operator that fared wrongly in the same way.
struct Difference {
  struct Case {
    std::string signature;
    /// The profiles and extensions; empty unless they are the point.
    std::string target;
    /// What the compiler said, if it refused.
    std::string message;
  };

  std::string op;
  /// The name of the function in `file`, which is that of the operator in `tosa`.
  std::string function;
  /// `accepts-illegal`, `rejects-legal`, or a verdict of `check`.
  std::string verdict;
  /// What makes the cases legal or illegal: `types`, `rank` or `target`.
  std::string aspect;
  std::string pass;
  std::vector<Case> cases;
  /// The first case alone, as a lit test that passes once the compiler is right.
  std::string file;
  /// Where that is saved.
  std::string path;

  /// A lowering may decline an op.
  bool isFinding() const { return verdict != nameOf(Verdict::Unsupported); }
};

/// What was found out about one verifier or lowering.
struct Subject {
  /// `spirv-tosa`, `tosa`, or the name of a lowering.
  std::string name;
  bool isLowering = false;
  /// Whose it is.
  std::string owner;
  /// Why it could not be tried at all; or empty.
  std::string absence;
  /// The ops that were tried, and those that the compiler does not know.
  std::vector<std::string> ops;
  std::vector<std::string> missingOps;
  /// The number of probes, each once for every target that it was tried under.
  uint64_t combinations = 0;
  uint64_t legalCombinations = 0;
  /// In the order of the operators.
  std::vector<Difference> differences;
};

/// Tries every probe of `form` on the verifier. The `tosa` dialect is validated too.
Subject examineVerifier(Form form, Verifier &verifier);

/// Compiles each legal signature of the `tosa` dialect with the passes that `choice` gives.
Subject examineLowering(const Preset &preset, const PipelineChoice &choice, Verifier &verifier,
                        JudgePool &judges);

} // namespace lockstep::conform
