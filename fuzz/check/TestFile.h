// MLIR files as users have them: lit tests, plain modules and bytecode.
#pragma once

#include "fuzz/check/RunLines.h"
#include "oracles/Program.h"

#include "llvm/Support/MemoryBuffer.h"

namespace lockstep {

/// MLIR's parser and walkers recurse, so deeper nesting of brackets is refused.
constexpr unsigned maxBracketDepth = 256;

/// A function with this attribute only serves a reproducer's RUN line, and is dropped on loading.
constexpr llvm::StringLiteral driverMark = "lockstep.driver";

/// A part of a file that is parsed by itself.
struct Section {
  llvm::StringRef text;
  /// The lines of the file before it.
  uint64_t lineOffset = 0;
  /// Null if it does not parse or verify; `error` then says why, and `errorPlace` where.
  mlir::OwningOpRef<mlir::ModuleOp> module;
  std::string error;
  Place errorPlace;

  /// Whether the test expects MLIR to reject something here.
  bool expectsError() const { return text.contains("expected-error"); }
  /// The functions that have a body, at any depth of modules.
  llvm::SmallVector<mlir::FunctionOpInterface> functions() const;
};

class TestFile {
public:
  /// `path` may be `-` for standard input. Fails if the file cannot be read.
  static llvm::Expected<TestFile> load(llvm::StringRef path, mlir::MLIRContext *context);
  static llvm::Expected<TestFile> parse(std::unique_ptr<llvm::MemoryBuffer> buffer,
                                        mlir::MLIRContext *context);

  /// Line `number` of the file, from 1; empty if there is none.
  llvm::StringRef line(uint64_t number) const;

  std::string name;
  RunLines runs;
  std::vector<Section> sections;

private:
  std::unique_ptr<llvm::MemoryBuffer> buffer;
  std::vector<llvm::StringRef> lines;
};

/// `paths`, with each folder replaced by the `.mlir` and `.mlirbc` files below it, in order.
llvm::Expected<std::vector<std::string>> expandFolders(llvm::ArrayRef<std::string> paths);

} // namespace lockstep
