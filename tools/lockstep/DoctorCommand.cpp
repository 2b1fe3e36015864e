#include "tools/lockstep/Flags.h"

#include "fuzz/Compilers.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"

namespace json = llvm::json;

namespace lockstep {

llvm::Expected<ExitStatus> runDoctor(Settings &settings) {
  RemoteJudge judge(settings.toolchain, settings.limits);
  llvm::raw_ostream &out = settings.text();
  auto line = [&](llvm::StringRef label, llvm::StringRef value) {
    out << llvm::formatv("{0,-11}{1}\n", label, value);
  };
  auto lowerings = llvm::map_to_vector(presets(), std::mem_fn(&Preset::name));
  line("lockstep", LOCKSTEP_VERSION);
  line("MLIR", LLVM_VERSION_STRING);
  line("lowerings", llvm::join(lowerings, ", "));

  if (llvm::Error error = checkCompilers(judge, settings.check.pipelines.custom))
    return error;
  for (const std::string &opt : settings.toolchain.opts)
    line("opt", opt + ": " + versionOf(judge, opt));

  json::Object backends;
  bool isWhole = true;
  for (BackendKind kind : {Interp, Cpu, Vulkan}) {
    llvm::Expected<std::string> description = judge.describe(kind);
    bool isFound = bool(description);
    std::string text = isFound ? *description : llvm::toString(description.takeError());
    line(backendNames[kind], isFound ? text : "missing: " + text);
    backends[backendNames[kind]] = json::Object{{"available", isFound}, {"detail", text}};
    isWhole &= isFound;
  }
  llvm::Expected<std::vector<std::string>> devices = judge.listDevices();
  if (!devices)
    return devices.takeError();
  for (const std::string &device : *devices)
    line("device", device);
  if (devices->size() < 2)
    line("hint", "for a second device with every type, install mesa-vulkan-drivers and use "
                 "--device lavapipe");
  out.flush();
  if (llvm::Error error = settings.writeJson(json::Object{{"format", 1},
                                                          {"version", LOCKSTEP_VERSION},
                                                          {"mlir", LLVM_VERSION_STRING},
                                                          {"lowerings", json::Array(lowerings)},
                                                          {"backends", std::move(backends)},
                                                          {"devices", *devices}}))
    return error;
  return isWhole ? NothingToReport : CouldNotCheck;
}

} // namespace lockstep
