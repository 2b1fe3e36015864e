// The subcommands, and the flags that several of them share.
#pragma once

#include "fuzz/check/Check.h"

#include "llvm/Support/CommandLine.h"

#include <atomic>

namespace lockstep {

enum ExitStatus { NothingToReport = 0, FoundSomething = 1, CouldNotCheck = 2 };

struct Commands {
  llvm::cl::SubCommand check{"check", "Judge every function of some files"};
  llvm::cl::SubCommand run{"run", "Print the results of one function on one input"};
  llvm::cl::SubCommand fuzz{"fuzz", "Generate programs and look for miscompilations"};
  llvm::cl::SubCommand sweep{"sweep", "Judge each op, type and attribute of a lowering once"};
  llvm::cl::SubCommand gate{"gate", "Run corpus, sweep and fuzzing, and fail on what is not known"};
  llvm::cl::SubCommand gen{"gen", "Write generated programs to files"};
  llvm::cl::SubCommand report{"report", "Merge campaign folders, and write HTML and Markdown"};
  llvm::cl::SubCommand reduce{"reduce", "Make a failing program and its input small"};
  llvm::cl::SubCommand conform{"conform", "Compare what verifiers accept with TOSA's signatures"};
  llvm::cl::SubCommand doctor{"doctor", "Show the MLIR, backends and Vulkan devices found"};
  llvm::cl::OptionCategory category{"Lockstep options"};
};

/// Made on first use, since flags in several files refer to them.
Commands &commands();

/// What the shared flags say.
struct Settings {
  Toolchain toolchain;
  Limits limits;
  unsigned jobs = 1;
  /// Also holds what `fuzz` and `gen` need: lowerings, pipelines, backends and the seed.
  CheckOptions check;
  Vocabulary vocabulary;
  bool hasSeed = false;
  bool hasImplementation = false;
  /// Whether the user named the backends or the device, so that a missing one is an error.
  bool insistsOnBackends = false;
  /// For `run`: the one backend, unless it is the reference.
  std::optional<BackendKind> runBackend;
  std::string out;
  std::string json;

  /// Where text for people goes: standard output, unless the JSON does.
  llvm::raw_ostream &text() const { return json == "-" ? llvm::errs() : llvm::outs(); }

  std::string folder() const { return out.empty() ? "lockstep-out" : out; }

  /// The programs of `fuzz` and `gen`.
  Sequence sequence() const;

  /// Turns off the backends that are missing, with a warning; fails if they were asked for, or if
  /// an `--opt` does not work.
  llvm::Error findBackends(RemoteJudge &judge);

  /// Writes `document` if `--json` was given.
  llvm::Error writeJson(llvm::json::Object document) const;
};

/// Checks the shared flags, and loads the plugins that they name.
llvm::Expected<Settings> readSettings();

/// Finds out before the work, and not after it, whether `writeFile` can write the file that `flag`
/// names, if any.
llvm::Error checkWritable(llvm::StringRef flag, const std::string &path);

/// From now on, the first SIGINT or SIGTERM only sets this flag; a later one ends the process.
const std::atomic<bool> &catchInterrupts();

llvm::Expected<ExitStatus> runCheck(Settings &settings);
llvm::Expected<ExitStatus> runRun(Settings &settings);
llvm::Expected<ExitStatus> runFuzz(Settings &settings);
llvm::Expected<ExitStatus> runSweep(Settings &settings);
llvm::Expected<ExitStatus> runGate(Settings &settings);
llvm::Expected<ExitStatus> runGen(Settings &settings);
llvm::Expected<ExitStatus> runReport(Settings &settings);
llvm::Expected<ExitStatus> runReduce(Settings &settings);
llvm::Expected<ExitStatus> runConform(Settings &settings);
llvm::Expected<ExitStatus> runDoctor(Settings &settings);

} // namespace lockstep
