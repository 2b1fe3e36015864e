// Compiles a program with the pipeline under test, and learns what target the result is for.
#pragma once

#include "backends/Compiler.h"
#include "backends/Inspect.h"
#include "backends/Pipeline.h"
#include "oracles/Expectation.h"
#include "oracles/Program.h"
#include "reference/Environment.h"

#include "llvm/ADT/StringSet.h"

#include <variant>

namespace lockstep {

struct Lowered {
  /// The source wrapped in words, if the pipeline changes the widths at its boundary; or wrapped in
  /// dense tensors, if it has sparse ones there.
  std::optional<Program> wrapped;
  Program program;
  /// In which to evaluate the source.
  Environment environment;
  bool sourceHasIndex = false;
  /// Whether the pipeline produced shader code from something else.
  bool isVulkanCode = false;
};

/// What the reference allows `written` to give, when it is called as `lowered` is. Fails, with the
/// reason, if no input is defined.
llvm::Expected<Expectation> expect(const Program &written, const Lowered &lowered,
                                   const InputFactory &inputs);

/// A copy of `source` as the pipeline under test gets it.
Program withoutHints(const Program &source);

class Lowerer {
public:
  explicit Lowerer(std::unique_ptr<Compiler> compiler) : tool(std::move(compiler)) {}

  std::variant<Lowered, CompileFailure> lower(const Program &source, const Census &census,
                                              llvm::StringRef pipeline);

  /// What `pipeline` makes of a copy of `source` without its hints.
  std::variant<Program, CompileFailure> compile(const Program &source, llvm::StringRef pipeline);

  /// Announces calls of `lower`, so that an outside compiler can do the work in a launch or two.
  using Job = std::pair<const Program *, llvm::StringRef>;
  void prefetch(llvm::ArrayRef<Job> jobs);
  /// Announces calls of `compile` with the first stage of each pipeline, the first two and so on.
  void prefetchPrefixes(llvm::ArrayRef<Job> jobs);

  Compiler &compiler() { return *tool; }

private:
  std::variant<Lowered, CompileFailure> lowerSparse(const Program &source, const Census &census,
                                                    llvm::StringRef pipeline);
  /// Whether `pass` is among those that `pipeline` stands for.
  bool runs(llvm::StringRef pipeline, llvm::StringRef pass);
  unsigned indexWidthOf(const Program &source, llvm::StringRef pipeline);

  std::unique_ptr<Compiler> tool;
  /// By pipeline and target environment.
  llvm::StringMap<llvm::SmallDenseMap<mlir::Attribute, unsigned>> indexWidths;
  /// By pipeline.
  llvm::StringMap<llvm::StringSet<>> passes;
};

} // namespace lockstep
