// `--known` for `fuzz` and `report`, where it has no default.
#pragma once

#include "fuzz/gate/KnownFile.h"
#include "tools/lockstep/Flags.h"

namespace lockstep {

inline llvm::cl::opt<std::string>
    knownPath("known", llvm::cl::value_desc("file"), llvm::cl::sub(commands().fuzz),
              llvm::cl::sub(commands().report), llvm::cl::cat(commands().category),
              llvm::cl::desc("Findings that are not new, as 'gate --update' writes them"));

inline llvm::Expected<KnownFile> readKnown() {
  return knownPath.empty() ? KnownFile() : KnownFile::read(knownPath);
}

} // namespace lockstep
