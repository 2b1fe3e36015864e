// Gathers the facts for a reproducer that only the code under test can give.
#pragma once

#include "oracles/Judge.h"

#include <map>

namespace lockstep {

/// What can be asked about a task, with the names of the facts in each answer.
enum class Question {
  /// `ir`: what the pipeline makes of the program, even if that is invalid. `failure`: empty if
  /// nothing went wrong.
  Lowered,
  /// `module`: the program with a `Driver`, whose fields come as `name`, `type`, `right` and
  /// `meaning`, and with `allowed` as the allowed result. `finishing`: the stock passes that make
  /// the lowered module fit for `mlir-runner`. `library`: set if that needs MLIR's run-time
  /// library.
  /// Fails, saying why, unless the driver was seen to show the fault.
  Driver,
  /// `assembly`: the shader that the Vulkan backend makes of the program.
  Shader,
  /// `version`: of the compiler under test.
  Version,
};

using Facts = std::map<std::string, std::string>;

/// Runs the code under test, so use it in a `Worker`.
class Witness {
public:
  /// Borrows the compilers and backends of `judge`.
  explicit Witness(Judge &judge) : judge(judge) {}

  llvm::Expected<Facts> answer(Question question, const Task &task);

private:
  llvm::Expected<Facts> lowered(const Task &task);
  llvm::Expected<Facts> driver(const Task &task);
  llvm::Expected<Facts> shader(const Task &task);

  llvm::Expected<std::pair<Lowered, Expectation>> evaluate(const Task &task);
  llvm::Expected<Rows> runOnCpu(mlir::ModuleOp module, const Signature &signature,
                                const Rows &inputs);

  Judge &judge;
};

} // namespace lockstep
