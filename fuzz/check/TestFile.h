// MLIR files as users have them: lit tests, plain modules and bytecode.
#pragma once

#include "backends/Worker.h"
#include "fuzz/check/RunLines.h"
#include "oracles/Program.h"

#include "llvm/Support/MemoryBuffer.h"

namespace lockstep {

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
  /// Line `number` of the file, from 1; empty if there is none.
  llvm::StringRef line(uint64_t number) const;

  /// `file:line:column: message`, for a place in `section`.
  std::string locate(const Section &section, Place place, llvm::StringRef message) const;

  std::string name;
  RunLines runs;
  std::vector<Section> sections;

private:
  friend class TestFileReader;

  std::unique_ptr<llvm::MemoryBuffer> buffer;
  std::vector<llvm::StringRef> lines;
};

/// MLIR's parser and verifiers can crash or hang on a bad file, so a worker reads each section
/// first. As with any `Worker`, make it while no other thread runs.
class TestFileReader {
public:
  explicit TestFileReader(const Limits &limits);

  /// `path` may be `-` for standard input. Fails if the file cannot be read or is past a limit.
  llvm::Expected<TestFile> load(llvm::StringRef path, mlir::MLIRContext *context);
  llvm::Expected<TestFile> load(std::unique_ptr<llvm::MemoryBuffer> buffer,
                                mlir::MLIRContext *context);

private:
  Section parse(llvm::StringRef text, uint64_t lineOffset, llvm::StringRef name,
                mlir::MLIRContext *context);

  Worker worker;
};

/// `paths`, with each folder replaced by the `.mlir` and `.mlirbc` files below it, in order.
llvm::Expected<std::vector<std::string>> expandFolders(llvm::ArrayRef<std::string> paths);

} // namespace lockstep
