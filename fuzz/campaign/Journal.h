// Keeps the record of one run up to date in its folder.
#pragma once

#include "fuzz/campaign/Folder.h"
#include "fuzz/reproducer/Reproducer.h"

namespace lockstep {

class Journal {
public:
  /// The run starts now, at the program whose number is `first`.
  Journal(Folder &folder, const Sequence &sequence, uint64_t first);

  /// Saves a finding and gives it its paths. If that fails, the error holds the reproducer.
  llvm::Error save(Result &result, llvm::ArrayRef<ReproducerFile> files);

  /// Saves `run` as it is after `seconds`.
  llvm::Error checkpoint(double seconds);

  RunRecord run;

private:
  Folder &folder;
};

} // namespace lockstep
