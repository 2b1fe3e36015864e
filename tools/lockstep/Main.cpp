// `lockstep`: differential testing and fuzzing of MLIR lowerings.
#include "tools/lockstep/Flags.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/WithColor.h"

#include <csignal>

using namespace lockstep;
namespace cl = llvm::cl;

static llvm::Expected<ExitStatus> dispatch() {
  const Commands &all = commands();
  auto *command = all.check     ? runCheck
                  : all.run     ? runRun
                  : all.fuzz    ? runFuzz
                  : all.sweep   ? runSweep
                  : all.gate    ? runGate
                  : all.gen     ? runGen
                  : all.report  ? runReport
                  : all.reduce  ? runReduce
                  : all.conform ? runConform
                  : all.doctor  ? runDoctor
                                : nullptr;
  if (!command)
    return llvm::createStringError("name a command, such as check or fuzz; see 'lockstep --help'");
  llvm::Expected<Settings> settings = readSettings();
  if (!settings)
    return settings.takeError();
  return command(*settings);
}

int main(int argc, char **argv) {
  // LLVM's own way out has status 1, which here means that something was found.
  llvm::install_fatal_error_handler([](void *, const char *reason, bool) {
    llvm::WithColor::error(llvm::errs(), "lockstep") << reason << '\n';
    std::_Exit(CouldNotCheck);
  });
  // A file that grows past its limit is then an error like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  cl::HideUnrelatedOptions(commands().category);
  cl::SetVersionPrinter([](llvm::raw_ostream &out) {
    out << "lockstep " LOCKSTEP_VERSION " with MLIR " LLVM_VERSION_STRING "\n";
  });

  // LLVM would read `--input @a.npy` as a file of further arguments.
  std::vector<std::string> words;
  for (llvm::StringRef word : llvm::ArrayRef(argv, argc)) {
    if (!words.empty() && word.starts_with("@") && llvm::StringRef(words.back()).starts_with("-"))
      words.back() += "=" + word.str();
    else
      words.push_back(word.str());
  }
  auto arguments = llvm::map_to_vector(words, std::mem_fn(&std::string::c_str));
  if (!cl::ParseCommandLineOptions(int(arguments.size()), arguments.data(),
                                   "Tells whether an MLIR lowering computes the right values\n",
                                   &llvm::errs()))
    return CouldNotCheck;

  llvm::Expected<ExitStatus> status = dispatch();
  if (status)
    return *status;
  llvm::WithColor::error(llvm::errs(), "lockstep") << llvm::toString(status.takeError()) << '\n';
  return CouldNotCheck;
}
