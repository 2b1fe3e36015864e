// Which ops were tried on which types, and how they fared.
#pragma once

#include "oracles/Program.h"

#include "llvm/ADT/StringMap.h"

namespace lockstep {

struct Coverage {
  struct Cell {
    /// Occurrences in programs that were judged `ok`.
    uint64_t passed = 0;
    /// Programs that were unsupported because of the op.
    uint64_t declined = 0;
  };

  Coverage &operator+=(const Coverage &other);

  /// By lowering, op and `typeNameOf`, joined with spaces.
  llvm::StringMap<Cell> cells;
};

/// The element type that `op` works on, such as `i32`; for others than numbers, only their kind.
std::string typeNameOf(mlir::Operation *op);

/// Counts the programs of one context, without making a string for each op.
class CoverageCounter {
public:
  /// `lowering` must outlive the counter.
  void add(llvm::StringRef lowering, const Program &program, const Outcome &outcome);
  Coverage finish() const;

private:
  llvm::DenseMap<llvm::StringRef,
                 llvm::DenseMap<std::pair<mlir::OperationName, mlir::Type>, Coverage::Cell>>
      counts;
};

llvm::json::Value toJSON(const Coverage &coverage);
bool fromJSON(const llvm::json::Value &value, Coverage &coverage, llvm::json::Path path);

} // namespace lockstep
