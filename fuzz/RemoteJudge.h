// A judge in a worker process.
#pragma once

#include "backends/Worker.h"
#include "fuzz/Coverage.h"
#include "fuzz/Sequence.h"
#include "fuzz/reproducer/Witness.h"
#include "oracles/Judge.h"

namespace lockstep {

using Backends = std::array<bool, 3>;

/// The least that it takes to see `fault` again, and to blame it.
inline Backends backendsShowing(const Outcome &fault) {
  return {true, fault.backend == backendNames[Cpu], fault.backend == backendNames[Vulkan]};
}

/// A program on its way to a worker.
struct Case {
  Case() = default;
  Case(const Program &program, std::string pipeline);

  std::string text;
  std::string function;
  std::string pipeline;
  uint64_t seed = 0;
  size_t inputs = 1;
  Backends backends = {true, true, true};
  /// Whether the CPU runs it at -O2 as well.
  bool optimizes = true;
  /// As in `InputSource`.
  bool isPatient = true;
  Scrutiny scrutiny = Scrutiny::Pattern;
  /// If not 0, a lower time limit than the worker's.
  unsigned seconds = 0;
  /// As in `Task`.
  bool isFrugal = false;
};

/// What became of a run of generated programs.
struct BatchReport {
  struct Failure {
    uint64_t index;
    Outcome outcome;
  };

  Tally tally;
  /// The programs that are not `ok`, in order.
  std::vector<Failure> failures;
  /// For each lowering, how many programs with each feature the pipeline converted.
  std::vector<llvm::DenseMap<Feature, uint32_t>> converted;
  Coverage coverage;
};

/// Everything that the code under test does to the worker comes back as an outcome. Make all
/// judges before starting any thread; each is then for one thread.
class RemoteJudge {
public:
  /// `sequence` is what `judgeGenerated` draws from.
  RemoteJudge(const Toolchain &toolchain, const Limits &limits, const Sequence &sequence = {});

  std::vector<Outcome> judge(llvm::ArrayRef<Case> cases);

  /// For cases that are likely to kill their process. They get another one, since the usual one has
  /// its compilers and backends set up, which costs as much as dozens of programs.
  std::vector<Outcome> judgeAside(llvm::ArrayRef<Case> cases);

  /// In a process that has done nothing else.
  Outcome judgeAfresh(const Case &item);

  /// Generates the programs in the worker. `avoided` has a set for each lowering, and `scripts` are
  /// as in `Sequence`.
  BatchReport judgeGenerated(uint64_t first, uint64_t count, llvm::ArrayRef<FeatureSet> avoided,
                             const Backends &backends, const Scripts &scripts = {});

  /// The results of the case's first input on `backend`, as in `printResults`.
  llvm::Expected<std::vector<std::string>> run(const Case &item, BackendKind backend);

  /// What `backend` runs on, or why it is missing.
  llvm::Expected<std::string> describe(BackendKind backend);

  /// A line for each Vulkan device.
  llvm::Expected<std::vector<std::string>> listDevices();

  /// What a `Witness` says about the case.
  llvm::Expected<Facts> consult(Question question, const Case &item);

  /// Later requests go to this compiler: one of the toolchain's `opts`, or, if empty, the linked
  /// one.
  void useOpt(std::string path) { tools.opt = std::move(path); }
  const Toolchain &toolchain() const { return tools; }

  /// Ends the worker's process, so that the next request meets a fresh one.
  void restart();

private:
  struct Errand;

  std::vector<Outcome> judgeWith(Worker &process, llvm::ArrayRef<Case> cases);
  void divide(const Errand &errand, uint64_t first, uint64_t count);
  template <typename Answer>
  llvm::Expected<Answer> ask(llvm::json::Object request);

  std::variant<std::string, Death> call(Worker &process, llvm::json::Object request);

  Toolchain tools;
  Worker worker;
  Worker spare;
  size_t lowerings;
};

} // namespace lockstep
