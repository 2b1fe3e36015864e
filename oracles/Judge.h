// Gives the verdict on programs.
#pragma once

#include "backends/Worker.h"
#include "oracles/Execution.h"
#include "oracles/Lowering.h"

namespace lockstep {

/// What stays the same for a judge's whole life.
struct Toolchain {
  /// An `mlir-opt`-like program to run pipelines with; empty for the linked passes.
  std::string opt;
  std::vector<std::string> plugins;
  unsigned timeoutSeconds = Limits().seconds;
  /// Part of the Vulkan device's name; empty for SwiftShader.
  std::string device;
  /// Every program that the user named, `opt` included.
  std::vector<std::string> opts;
};

/// What runs the pipelines under test.
std::unique_ptr<Compiler> makeCompiler(mlir::MLIRContext *context, const Toolchain &toolchain);

/// While it lives, the worker's time limit runs, and a death is the backend's.
struct OnBackend {
  OnBackend(BackendKind kind, std::optional<size_t> item) {
    Worker::enterItem(item);
    Worker::enterBackend(backendNames[kind]);
  }
  OnBackend(const OnBackend &) = delete;
  OnBackend &operator=(const OnBackend &) = delete;
  ~OnBackend() { Worker::enterBackend(""); }
};

/// How closely a fault is traced.
enum class Scrutiny {
  /// To a pass. The counterexample has only what the backend at fault gave.
  Pass,
  /// Also to a rewrite pattern, where that is certain.
  Pattern,
  /// The program is reduced, so the op that the verdict names is taken to be the one at fault.
  Reduced,
};

struct Task {
  const Program *program;
  std::string pipeline;
  InputFactory inputs;
  /// By `BackendKind`.
  std::array<bool, 3> backends = {true, true, true};
  /// Whether the CPU runs the code at -O2 as well as at -O0.
  bool optimize = false;
  /// What to tell `Worker::enterItem` while working on it.
  size_t item = 0;
  Scrutiny scrutiny = Scrutiny::Pass;
  /// Whether the linked passes get only a little memory, so that one which takes an address for a
  /// size dies at once. Such a death proves nothing until it is replayed without this.
  bool isFrugal = false;
};

/// What one call returned.
struct Results {
  llvm::SmallVector<mlir::Type> types;
  std::vector<Element> row;
  Layout layout;
};

class Judge {
public:
  Judge(mlir::MLIRContext *context, Toolchain toolchain);
  ~Judge();

  /// An outcome for each task. Many tasks at once are much cheaper than each alone. The code under
  /// test runs in this process, so call this in a `Worker`.
  std::vector<Outcome> judge(llvm::ArrayRef<Task> tasks);

  /// What the task's first input gives on one backend, right or wrong.
  llvm::Expected<Results> run(const Task &task, BackendKind backend);

  /// What a backend runs on, or why it is missing.
  llvm::Expected<std::string> describe(BackendKind kind);

  /// The CPU at -O0 or the Vulkan device, or why it is missing.
  llvm::Expected<Backend &> backend(BackendKind kind);

  /// Runs the pipelines under test.
  Lowerer lowerer;
  /// For the backends' own passes, which are always the linked ones.
  Lowerer finisher;

private:
  struct Trial;
  struct Engine;

  void open(Engine &engine);
  void lower(Trial &trial);
  void interpretBoth(Trial &trial);
  void prepare(Trial &trial, Engine &engine);
  void link(llvm::MutableArrayRef<Trial> trials, Engine &engine);
  void execute(Trial &trial, Engine &engine);
  void conclude(Trial &trial);
  void blame(Trial &trial, const Execution &culprit);
  void blameRewrite(Trial &trial, bool isPlaceCertain);
  void runAll(llvm::MutableArrayRef<Trial> trials);

  mlir::MLIRContext *context;
  Toolchain toolchain;
  std::vector<Engine> engines;
};

/// The verdict that goes with a failure to compile `program`.
Outcome outcomeOf(const CompileFailure &failure, const Program &program);

} // namespace lockstep
