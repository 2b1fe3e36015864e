// The RUN lines of a lit test, which are read and never executed.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <vector>

namespace lockstep {

/// In a file with this line, only the `--pass-pipeline` of the first command counts, whichever
/// program that is. What follows it only makes the result run.
constexpr llvm::StringLiteral reproducerMark = "// A reproducer by Lockstep.";

struct RunLine {
  /// The passes of the `*-opt` commands at the head of the line, in MLIR's textual form.
  std::string pipeline;
  /// Why the line cannot be followed, if it cannot.
  std::string refusal;
};

struct RunLines {
  /// The distinct pipelines; or, if there is none, the first refusal; or nothing.
  std::vector<RunLine> lines;
  /// Set if a line splits its input.
  std::optional<std::string> splitMarker;
};

/// Reads `RUN:`, `DEFINE:` and `REDEFINE:` lines, with their continuations.
RunLines parseRunLines(llvm::StringRef text);

} // namespace lockstep
