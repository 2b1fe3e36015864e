#include "tools/lockstep/Flags.h"

#include "backends/Context.h"
#include "backends/Pipeline.h"
#include "fuzz/Compilers.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/WithColor.h"

#include <csignal>
#include <ctime>

namespace cl = llvm::cl;
using llvm::StringRef;

namespace lockstep {
namespace {

struct SharedFlags {
  Commands &all = commands();
  cl::SubCommandGroup judging = {&all.check, &all.reduce, &all.run,
                                 &all.fuzz,  &all.sweep,  &all.gate};
  cl::SubCommandGroup lowering = {&all.check, &all.reduce, &all.run, &all.fuzz,
                                  &all.sweep, &all.gate,   &all.gen, &all.conform};
  cl::SubCommandGroup every = {&all.check, &all.reduce, &all.run,    &all.fuzz,    &all.sweep,
                               &all.gate,  &all.gen,    &all.report, &all.conform, &all.doctor};
  cl::SubCommandGroup running = {&all.check, &all.reduce, &all.run,   &all.fuzz,
                                 &all.sweep, &all.gate,   &all.doctor};
  cl::SubCommandGroup files = {&all.check, &all.reduce, &all.run};
  cl::SubCommandGroup seeded = {&all.check, &all.reduce, &all.fuzz, &all.gen};
  cl::SubCommandGroup writing = {&all.run, &all.fuzz,   &all.sweep,  &all.gate,
                                 &all.gen, &all.report, &all.conform};
  cl::SubCommandGroup generating = {&all.fuzz, &all.sweep, &all.gate, &all.gen};
  cl::cat category{all.category};

  cl::list<std::string> lowerings{
      "lowering",         cl::value_desc("name"),
      cl::CommaSeparated, cl::sub(lowering),
      category,           cl::desc("A lowering to test, such as arith-to-spirv; repeatable")};
  cl::opt<Implementation> implementation{
      "impl", cl::sub(lowering), category, cl::desc("Whose passes to run"),
      cl::values(clEnumValN(Implementation::Upstream, "upstream", "MLIR's (default)"),
                 clEnumValN(Implementation::Lockstep, "lockstep", "Lockstep's own"))};
  cl::opt<std::string> pipeline{"pass-pipeline", cl::value_desc("pipeline"), cl::sub(every),
                                category, cl::desc("The passes to test, in MLIR's textual form")};
  cl::list<std::string> plugins{"load-pass-plugin", cl::value_desc("library"), cl::sub(every),
                                category, cl::desc("Load passes from a plugin; repeatable")};
  cl::list<std::string> opts{
      "opt",
      cl::value_desc("path"),
      cl::sub(judging),
      cl::sub(all.conform),
      cl::sub(all.doctor),
      category,
      cl::desc("Run the passes with this mlir-opt-like program; repeatable")};
  cl::list<std::string> ops{
      "ops",
      cl::value_desc("list"),
      cl::CommaSeparated,
      cl::sub(generating),
      category,
      cl::desc("Generate only these ops, dialects or patterns such as spirv.Bit*")};
  cl::list<std::string> types{"types",
                              cl::value_desc("list"),
                              cl::CommaSeparated,
                              cl::sub(generating),
                              category,
                              cl::desc("Generate only these scalar and element types")};
  cl::list<std::string> backends{
      "backend",
      cl::value_desc("list"),
      cl::CommaSeparated,
      cl::sub(judging),
      category,
      cl::desc("Some of interp,cpu,vulkan (default: all). For run, one of them or "
               "reference (default)")};
  cl::opt<std::string> device{
      "device", cl::value_desc("name"), cl::sub(running), category,
      cl::desc("Part of the name of the Vulkan device (default: SwiftShader)")};
  cl::opt<unsigned> jobs{"jobs",
                         cl::value_desc("N"),
                         cl::sub(all.check),
                         cl::sub(all.reduce),
                         cl::sub(all.sweep),
                         cl::sub(all.gate),
                         cl::sub(all.fuzz),
                         cl::sub(all.conform),
                         category,
                         cl::desc("Worker processes (default: one per core)")};
  cl::opt<unsigned> timeout{
      "timeout",
      cl::value_desc("seconds"),
      cl::init(Limits().seconds),
      cl::sub(judging),
      cl::sub(all.conform),
      category,
      cl::desc("CPU time for one pass or one run of compiled code (default: 20)")};
  cl::opt<unsigned> memory{"memory",
                           cl::value_desc("MiB"),
                           cl::init(Limits().megabytes),
                           cl::sub(judging),
                           cl::sub(all.conform),
                           category,
                           cl::desc("Memory for one worker (default: 4096)")};
  cl::opt<uint64_t> seed{
      "seed", cl::value_desc("S"), cl::sub(seeded), category,
      cl::desc("Seed for programs and inputs (default: 0; for fuzz, a new one each time)")};
  cl::opt<std::string> function{"function", cl::value_desc("name"), cl::sub(files), category,
                                cl::desc("Only the function of this name")};
  cl::list<std::string> inputs{"input", cl::value_desc("literal|@file.npy"), cl::sub(files),
                               category, cl::desc("The value of the next argument; once for each")};
  cl::opt<std::string> out{"out", cl::value_desc("folder"), cl::sub(writing), category,
                           cl::desc("Where programs, a campaign, a report or .npy results go")};
  cl::opt<std::string> json{"json", cl::value_desc("file"), cl::sub(every), category,
                            cl::desc("Write the results as JSON; - is standard output")};
};

SharedFlags flags;

llvm::Error readLowerings(Settings &settings) {
  for (const std::string &name : flags.lowerings) {
    const Preset *preset = findPreset(name);
    if (!preset)
      return llvm::createStringError(
          "there is no lowering '" + name + "'; choose from " +
          llvm::join(llvm::map_range(presets(), std::mem_fn(&Preset::name)), ", "));
    if (!llvm::is_contained(settings.check.lowerings, preset))
      settings.check.lowerings.push_back(preset);
  }
  return llvm::Error::success();
}

llvm::Error readBackends(Settings &settings) {
  settings.insistsOnBackends = !flags.backends.empty() || !flags.device.empty();
  if (flags.backends.empty())
    return llvm::Error::success();
  if (commands().run && flags.backends.size() > 1)
    return llvm::createStringError("run takes one --backend");
  settings.check.backends = {};
  for (const std::string &name : flags.backends) {
    const auto *known = llvm::find(backendNames, name);
    if (commands().run && name == "reference")
      continue;
    if (known == backendNames.end())
      return llvm::createStringError("there is no backend '" + name + "'; choose from " +
                                     (commands().run ? "reference, " : "") +
                                     llvm::join(backendNames, ", "));
    settings.runBackend = BackendKind(known - backendNames.begin());
    settings.check.backends[*settings.runBackend] = true;
  }
  return llvm::Error::success();
}

StringRef whyNotProgram(StringRef name) {
  if (llvm::sys::fs::is_directory(name))
    return "it is a folder; name the program in it";
  if (!name.contains('/'))
    return "it is not on the PATH; give its path, as in ./my-opt";
  return llvm::sys::fs::exists(name) ? "it is not executable; allow that with chmod +x"
                                     : "there is no such file; build it, or correct the path";
}

llvm::Error readCompiler(Settings &settings) {
  // Reproducers name these files, and may be run from anywhere.
  auto absolute = [](StringRef path) {
    llvm::SmallString<128> full = path;
    if (llvm::sys::fs::exists(full))
      std::ignore = llvm::sys::fs::make_absolute(full);
    return full.str().str();
  };
  Toolchain &toolchain = settings.toolchain;
  for (const std::string &opt : flags.opts) {
    llvm::ErrorOr<std::string> path = opt.empty() ? opt : llvm::sys::findProgramByName(opt);
    if (!path || !llvm::sys::fs::can_execute(*path))
      return llvm::createStringError("--opt: '" + opt +
                                     "' is not a program that can be run: " + whyNotProgram(opt));
    if (!llvm::json::isUTF8(absolute(*path)))
      return llvm::createStringError("--opt: the path of '" + opt + "' is not UTF-8");
    if (!llvm::is_contained(toolchain.opts, absolute(*path)))
      toolchain.opts.push_back(absolute(*path));
  }
  if (toolchain.opts.size() > 1 && !commands().check && !commands().fuzz && !commands().doctor)
    return llvm::createStringError("only check, fuzz and doctor take more than one --opt");
  settings.check.isLinked = toolchain.opts.empty();
  toolchain.opt = settings.check.isLinked ? "" : toolchain.opts.front();
  for (const std::string &plugin : flags.plugins) {
    const std::string &path = toolchain.plugins.emplace_back(absolute(plugin));
    // `mlir-opt` would only warn.
    if (!settings.check.isLinked && !llvm::sys::fs::exists(path))
      return llvm::createStringError("--load-pass-plugin: there is no file '" + plugin +
                                     "'; build it, or correct the path");
    if (llvm::Error error = settings.check.isLinked ? loadPassPlugin(path) : llvm::Error::success())
      return llvm::createStringError(
          "--load-pass-plugin: " + llvm::toString(std::move(error)) +
          "; name a pass plugin that was built for MLIR " LLVM_VERSION_STRING);
  }
  if (flags.pipeline.empty())
    return llvm::Error::success();
  llvm::Expected<std::vector<Stage>> stages = parseStages(flags.pipeline);
  if (!stages)
    return llvm::createStringError("--pass-pipeline: " + llvm::toString(stages.takeError()));
  settings.check.pipelines.custom = toPipeline(*stages);
  if (settings.check.isLinked && !commands().gen)
    if (llvm::Error error = checkPipeline(settings.check.pipelines.custom))
      return llvm::createStringError("--pass-pipeline: " + llvm::toString(std::move(error)));
  return llvm::Error::success();
}

llvm::Error checkUpstream(Settings &settings) {
  if (flags.implementation != Implementation::Upstream || !flags.opts.empty() ||
      !flags.pipeline.empty() || commands().gen ||
      (commands().conform && !settings.hasImplementation))
    return llvm::Error::success();
  for (const Preset *preset : settings.check.lowerings)
    if (!preset->isUpstreamLinked())
      return llvm::createStringError(
          "MLIR " LLVM_VERSION_STRING " has no " + preset->name + " lowering (its pass, " +
          preset->upstream +
          ", is newer); use --impl lockstep, or name a newer mlir-opt with --opt");
  return llvm::Error::success();
}

/// Leaves out the lowerings that have no program in the vocabulary, unless the user named them.
llvm::Error readVocabulary(Settings &settings) {
  if (llvm::Error error = Vocabulary::parse(flags.ops, flags.types).moveInto(settings.vocabulary))
    return error;
  if (!settings.vocabulary.isNarrow())
    return llvm::Error::success();
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  Sequence sequence = settings.sequence();
  settings.check.lowerings.clear();
  for (const Preset *preset : sequence.lowerings) {
    if (sequence.canGenerate(*preset, context.get()))
      settings.check.lowerings.push_back(preset);
    else if (!flags.lowerings.empty())
      return llvm::createStringError("--ops and --types leave no program for " + preset->name);
  }
  if (settings.check.lowerings.empty())
    return llvm::createStringError("--ops and --types leave no program that can be generated");
  return llvm::Error::success();
}

/// Makes and removes a file whose path starts with `prefix`, as `writeFile` will make its draft.
std::error_code tryCreating(const std::string &prefix) {
  std::string path = prefix + ".lockstep-" + std::to_string(llvm::sys::Process::getProcessId());
  std::error_code error;
  llvm::raw_fd_ostream probe(path, error);
  return error ? error : llvm::sys::fs::remove(path);
}

} // namespace

llvm::Error checkWritable(StringRef flag, const std::string &path) {
  namespace fs = llvm::sys::fs;
  if (path.empty() || path == "-")
    return llvm::Error::success();
  std::error_code error = fs::is_directory(path) ? make_error_code(std::errc::is_a_directory)
                          : fs::exists(path) && !fs::is_regular_file(path)
                              ? fs::access(path, fs::AccessMode::Write)
                              : tryCreating(path);
  if (!error)
    return llvm::Error::success();
  return llvm::createStringError(flag + ": cannot write '" + path + "': " + error.message() +
                                 "; name a file in a folder that you can write to");
}

Commands &commands() {
  static Commands all;
  return all;
}

const std::atomic<bool> &catchInterrupts() {
  static std::atomic<bool> isInterrupted = false;
  for (int signal : {SIGINT, SIGTERM})
    std::signal(signal, [](int number) {
      // `timeout` sends its signal twice at once, to the process and to its group.
      static std::atomic<std::time_t> first = 0;
      if (!isInterrupted.exchange(true)) {
        first = std::time(nullptr);
      } else if (first != 0 && std::time(nullptr) > first + 1) {
        std::signal(number, SIG_DFL);
        std::raise(number);
      }
    });
  return isInterrupted;
}

llvm::Expected<Settings> readSettings() {
  for (auto [flag, least, most] : {std::tuple(&flags.jobs, 1U, 1024U),
                                   {&flags.timeout, 1U, 1000000U},
                                   {&flags.memory, 256U, 1U << 24}})
    if (flag->getNumOccurrences() && (*flag < least || *flag > most))
      return llvm::createStringError(
          llvm::formatv("--{0} is {1:N}, but must be from {2:N} to {3:N}", flag->ArgStr,
                        flag->getValue(), least, most));
  Settings settings = {.toolchain = {.timeoutSeconds = flags.timeout, .device = flags.device},
                       .limits = {flags.timeout, flags.memory},
                       .jobs = flags.jobs ? flags.jobs
                                          : llvm::hardware_concurrency().compute_thread_count(),
                       .check = {.pipelines = {.implementation = flags.implementation},
                                 .limits = {flags.timeout, flags.memory},
                                 .seed = flags.seed,
                                 .function = StringRef(flags.function).ltrim('@').str(),
                                 .inputs = flags.inputs},
                       .hasSeed = flags.seed.getNumOccurrences() > 0,
                       .hasImplementation = flags.implementation.getNumOccurrences() > 0,
                       .out = flags.out,
                       .json = flags.json};
  for (auto read : {readLowerings, readBackends, readCompiler, checkUpstream, readVocabulary})
    if (llvm::Error error = read(settings))
      return error;
  if (!settings.out.empty() || commands().fuzz) {
    std::error_code error = llvm::sys::fs::create_directories(
        settings.folder(), /*IgnoreExisting=*/true, llvm::sys::fs::all_all);
    error = error ? error : tryCreating(settings.folder() + "/");
    if (error)
      return llvm::createStringError("--out: cannot create '" + settings.folder() + "': " +
                                     error.message() + "; name a folder that you can write to");
  }
  if (llvm::Error error = checkWritable("--json", settings.json))
    return error;
  return settings;
}

Sequence Settings::sequence() const {
  Sequence programs = {check.seed, check.lowerings, check.pipelines, vocabulary};
  // A pipeline with a known lowering in it gets that lowering's programs.
  if (const Preset *preset = presetOf(check.pipelines.custom); preset && programs.lowerings.empty())
    programs.lowerings = {preset};
  bool runsOurs =
      check.pipelines.custom.empty() && check.pipelines.implementation == Implementation::Lockstep;
  if (programs.lowerings.empty())
    for (const Preset &preset : presets())
      if (runsOurs || preset.isUpstreamLinked())
        programs.lowerings.push_back(&preset);
  return programs;
}

llvm::Error Settings::findBackends(RemoteJudge &judge) {
  if (llvm::Error error = checkCompilers(judge, check.pipelines.custom))
    return error;
  for (BackendKind kind : {Cpu, Vulkan}) {
    llvm::Error error =
        check.backends[kind] ? judge.describe(kind).takeError() : llvm::Error::success();
    if (!error)
      continue;
    if (insistsOnBackends)
      return error;
    llvm::WithColor::warning(llvm::errs(), "lockstep")
        << "going on without the " << backendNames[kind]
        << " backend: " << llvm::toString(std::move(error)) << '\n';
    check.backends[kind] = false;
  }
  return llvm::Error::success();
}

llvm::Error Settings::writeJson(llvm::json::Object document) const {
  if (json.empty())
    return llvm::Error::success();
  return writeFile(json, llvm::formatv("{0:2}\n", llvm::json::Value(std::move(document))).str());
}

} // namespace lockstep
