// A long-lived process in which the code under test can do no harm.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <functional>
#include <optional>
#include <string>
#include <sys/types.h>
#include <variant>

namespace lockstep {

struct Limits {
  /// CPU time for one pass, one code generation or one run of compiled code.
  unsigned seconds = 20;
  unsigned megabytes = 4096;
};

/// A rewrite pattern at work on the op at a line and column of the source.
struct Attempt {
  std::string pattern;
  std::pair<uint64_t, uint64_t> place;
};

/// How a worker died, and what it was doing.
struct Death {
  bool timedOut = false;
  /// The signal or exit status, with the last words on standard error.
  std::string cause;
  /// Empty while the pipeline under test ran.
  std::string backend;
  std::string pass;
  Attempt attempt;
  /// The function of MLIR in which it crashed, if that is known.
  std::string site;
  /// The position in the request, unless it was working on several programs at once.
  std::optional<size_t> item;
};

/// Serves requests in a child process, which is replaced when it dies. Children are forked from a
/// copy of the process as it was when the `Worker` was made, so make workers before starting any
/// thread.
class Worker {
public:
  using Handler = std::function<std::string(llvm::StringRef request)>;

  /// `makeHandler` runs once in each new child. `warmUp` runs after the first death, and all later
  /// children start from what it did; it must not start threads or run the code under test.
  Worker(
      const Limits &limits, const std::function<Handler()> &makeHandler,
      const std::function<void()> &warmUp = [] {});
  Worker(const Worker &) = delete;
  Worker &operator=(const Worker &) = delete;
  ~Worker();

  std::variant<std::string, Death> call(llvm::StringRef request);

  /// Ends the child, if there is one, so that the next request meets a fresh one.
  void restart();

  // A child says what it is about to do, so that its death can be blamed. Outside a child these do
  // nothing. The time limit runs while a backend or a pass is named, and starts anew with each.
  static void enterItem(std::optional<size_t> item);
  static void enterBackend(llvm::StringRef backend);
  static void enterPass(llvm::StringRef pass);
  /// Gives the attempt that was named before.
  static Attempt enterPattern(const Attempt &attempt);

  enum class Scope : uint8_t { Everything, PipelineUnderTest };
  /// Lowers the time limit for the rest of the request.
  static void limitTime(unsigned seconds, Scope scope);
  /// The limit on the pipeline under test; none outside a child.
  static std::optional<unsigned> passTimeLimit();
  /// Lets the child grow by only this much from now on; or, with none, up to its usual limit.
  static void limitGrowth(std::optional<unsigned> megabytes);
  /// At first, new memory is zero, as in a short-lived `mlir-opt`, and freed memory is all ones. A
  /// pass that reads either then does the same in every process.
  static void fillMemory(bool fills);

  struct Activity;

private:
  int socket = -1;
  int log = -1;
  pid_t keeper = -1;
  bool hasChild = false;
  Activity *activity = nullptr;
};

} // namespace lockstep
