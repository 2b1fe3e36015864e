#include "tools/lockstep/Flags.h"

#include "fuzz/conform/Results.h"

namespace cl = llvm::cl;

namespace lockstep {
namespace {

using namespace conform;

enum Part { SpirvOps, TosaDialect, Lowerings };

cl::bits<Part> parts(
    "subject", cl::CommaSeparated, cl::sub(commands().conform), cl::cat(commands().category),
    cl::desc("What to examine (default: all, or with --impl all that is theirs)"),
    cl::values(clEnumValN(SpirvOps, "spirv-tosa", "The verifiers of the spirv.Tosa ops"),
               clEnumValN(TosaDialect, "tosa", "The tosa dialect, under --tosa-validate"),
               clEnumValN(Lowerings, "lowerings", "The lowerings of TOSA, on legal signatures")));

bool namesLowering(const Settings &settings) {
  return !settings.check.lowerings.empty() || !settings.check.pipelines.custom.empty();
}

bool isWanted(Part part, const Settings &settings) {
  if (parts.getBits())
    return parts.isSet(part);
  if (part == Lowerings || namesLowering(settings))
    return part == Lowerings;
  bool isOurs = part == SpirvOps && settings.check.isLinked;
  return !settings.hasImplementation || (part == SpirvOps && !settings.check.isLinked) ||
         isOurs == (settings.check.pipelines.implementation == Implementation::Lockstep);
}

/// Without `--impl`, our passes come after the linked MLIR's, and only those that exist.
std::vector<std::pair<const Preset *, PipelineChoice>> loweringsOf(const Settings &settings) {
  const CheckOptions &options = settings.check;
  std::vector<std::pair<const Preset *, PipelineChoice>> all;
  for (const Preset &preset : presets()) {
    if (!preset.takesTosa() ||
        !(options.lowerings.empty() || llvm::is_contained(options.lowerings, &preset)))
      continue;
    if (!options.pipelines.custom.empty())
      return {{&preset, options.pipelines}};
    if (!options.isLinked || preset.isUpstreamLinked() ||
        options.pipelines.implementation == Implementation::Lockstep)
      all.emplace_back(&preset, options.pipelines);
    if (options.isLinked && !settings.hasImplementation)
      all.emplace_back(&preset, PipelineChoice{.implementation = Implementation::Lockstep});
  }
  return all;
}

} // namespace

llvm::Expected<ExitStatus> runConform(Settings &settings) {
  for (const Preset *preset : settings.check.lowerings)
    if (!preset->takesTosa())
      return llvm::createStringError("conform knows TOSA's signatures, and " + preset->name +
                                     " does not lower TOSA");
  Verifier verifier(settings.toolchain, settings.limits, settings.jobs);
  JudgePool judges(settings.jobs, settings.toolchain, settings.limits);
  std::vector<std::function<Subject()>> examinations;
  for (auto [part, form] : {std::pair(SpirvOps, Form::Spirv), {TosaDialect, Form::Tosa}})
    if (isWanted(part, settings))
      examinations.emplace_back([&, form] { return examineVerifier(form, verifier); });
  if (isWanted(Lowerings, settings))
    for (const auto &[preset, choice] : loweringsOf(settings))
      examinations.emplace_back(
          [&, preset, choice] { return examineLowering(*preset, choice, verifier, judges); });

  std::vector<Subject> subjects;
  for (const auto &examine : examinations) {
    Subject &subject = subjects.emplace_back(examine());
    if (llvm::Error error = saveFiles(subject, settings.folder() + "/conform"))
      return error;
    printSubject(subject, settings.text());
    settings.text().flush();
  }
  if (llvm::Error error = settings.writeJson(toDocument(subjects)))
    return error;

  if (llvm::any_of(subjects, [](const Subject &each) {
        return llvm::any_of(each.differences, std::mem_fn(&Difference::isFinding));
      }))
    return FoundSomething;
  if (llvm::all_of(subjects, [](const Subject &each) { return !each.absence.empty(); }))
    return llvm::createStringError("nothing could be checked");
  // What was asked for by name must not seem to pass.
  for (const Subject &each : subjects)
    if ((each.isLowering ? namesLowering(settings) : parts.getBits() != 0) &&
        (!each.absence.empty() || !each.missingOps.empty()))
      return llvm::createStringError(each.name + " could not be checked in full");
  return NothingToReport;
}

} // namespace lockstep
