// The file of findings that a gate does not fail on.
#pragma once

#include "fuzz/gate/Survey.h"

namespace lockstep {

struct KnownFile {
  struct Entry {
    std::string lowering;
    /// The backend on which it shows.
    std::string backend;
    Marks marks;
    /// For people. One that they have edited outlives an update.
    std::string comment;
  };

  /// Errors name `path` and the line.
  static llvm::Expected<KnownFile> parse(llvm::StringRef text, llvm::StringRef path);
  static llvm::Expected<KnownFile> read(llvm::StringRef path);
  std::string print() const;

  /// By id.
  std::map<std::string, Entry> findings;
  /// By lowering.
  std::map<std::string, Reach> reach;
};

/// The folder that holds Lockstep's own corpus.
std::string corpusFolder();

/// The file in that folder for the linked MLIR release and these passes.
std::string shippedKnownFile(Implementation implementation);

} // namespace lockstep
