#include "bench/Measure.h"

#include "fuzz/campaign/History.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

#include <ctime>

using llvm::StringRef;

namespace lockstep::bench {

Usage launch(llvm::ArrayRef<std::string> command) {
  std::optional<llvm::sys::ProcessStatistics> statistics;
  auto start = std::chrono::steady_clock::now();
  int status = llvm::sys::ExecuteAndWait(command.front(), llvm::to_vector_of<StringRef>(command),
                                         std::nullopt, {StringRef(), StringRef(), StringRef()}, 0,
                                         0, nullptr, nullptr, &statistics);
  if (!statistics)
    llvm::reportFatalUsageError("cannot run " + StringRef(command.front()));
  using Seconds = std::chrono::duration<double>;
  return {status, Seconds(statistics->TotalTime).count(),
          Seconds(std::chrono::steady_clock::now() - start).count(), statistics->PeakMemory};
}

std::pair<Usage, llvm::json::Object> launchForDocument(std::vector<std::string> arguments) {
  std::string path = scratchPath("results.json");
  arguments.insert(arguments.begin(), LOCKSTEP_BUILD_DIR "/bin/lockstep");
  arguments.push_back("--json=" + path);
  Usage usage = launch(arguments);
  // Status 1 says that something was found.
  if (usage.status != 0 && usage.status != 1)
    llvm::reportFatalUsageError("lockstep " + StringRef(arguments[1]) + " ended with status " +
                                llvm::Twine(usage.status));
  llvm::json::Value document =
      llvm::cantFail(llvm::json::parse((*llvm::MemoryBuffer::getFile(path))->getBuffer()));
  return {usage, *document.getAsObject()};
}

std::pair<Usage, llvm::json::Object> launchLockstep(std::vector<std::string> arguments) {
  auto [usage, document] = launchForDocument(std::move(arguments));
  return {usage, *document.getObject("summary")};
}

std::pair<Usage, std::map<std::string, double>> timeFindings(std::vector<std::string> flags,
                                                             const std::string &folder) {
  flags.insert(flags.begin(), {"fuzz", "--jobs=1", "--out", folder});
  double start =
      std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
  Usage usage = launchLockstep(std::move(flags)).first;
  std::map<std::string, double> times;
  History history = llvm::cantFail(readHistory(folder));
  for (const auto &[id, finding] : history.findings)
    times[id] = (finding.found - start) / usage.wallSeconds * usage.cpuSeconds;
  return {usage, times};
}

void print(const std::string &line) { (llvm::outs() << line << '\n').flush(); }

double ownCpuSeconds() { return double(std::clock()) / CLOCKS_PER_SEC; }

std::string scratchPath(StringRef name) {
  static const struct Folder {
    Folder() {
      if (std::error_code error = llvm::sys::fs::createUniqueDirectory("lockstep-bench", path))
        llvm::reportFatalUsageError(llvm::errorCodeToError(error));
    }
    ~Folder() { std::ignore = llvm::sys::fs::remove_directories(path); }
    llvm::SmallString<64> path;
  } folder;
  return (folder.path + "/" + name).str();
}

} // namespace lockstep::bench
