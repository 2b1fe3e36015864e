#include "fuzz/Presets.h"

#include "backends/Compiler.h"
#include "backends/Pipeline.h"

using llvm::StringRef;

namespace lockstep {
namespace {

std::vector<Stage> stagesOf(StringRef pipeline) { return llvm::cantFail(parseStages(pipeline)); }

bool replaces(const Preset &preset, StringRef pass) {
  return llvm::any_of(stagesOf(preset.upstream),
                      [&](const Stage &stage) { return stage.pass == pass; });
}

bool holds(const Preset &preset, StringRef pass) {
  return llvm::is_contained(preset.holders, pass);
}

} // namespace

llvm::ArrayRef<Preset> presets() {
  static const std::vector<Preset> all = {
      {.name = "arith-to-spirv",
       .generate = generateArith,
       .upstream = "convert-arith-to-spirv",
       .ours = "lockstep-arith-to-spirv",
       .neighbours = {{"math", "convert-math-to-spirv"},
                      {"scf", "convert-scf-to-spirv"},
                      {"cf", "convert-cf-to-spirv"},
                      {"func", "convert-func-to-spirv"}},
       .inputs = 320,
       .sweptPrograms = 12000},
      {.name = "spirv-to-llvm",
       .generate = generateSpirv,
       .upstream = "convert-spirv-to-llvm",
       .ours = "lockstep-spirv-to-llvm",
       .inputs = 120,
       .sweptPrograms = 8000},
      {.name = "tosa-to-linalg",
       .generate = generateTosa,
       .upstream = "tosa-to-mlprogram,func.func(tosa-to-scf,tosa-to-linalg-named,tosa-to-linalg,"
                   "tosa-to-arith{include-apply-rescale=true},tosa-to-tensor)",
       .ours = "lockstep-tosa-to-linalg",
       .inputs = 26,
       .programsPerShader = 16,
       .sweptPrograms = 6000},
      {.name = "sparse-vectorize",
       .generate = generateSparse,
       .upstream = "sparse-vectorization",
       .ours = "lockstep-sparse-vectorize",
       .whole = "sparsifier{enable-runtime-library=false vl=8}",
       .holders = {"sparsifier", "sparsification-and-bufferization"},
       .feeder = "sparsification",
       .inputs = 24,
       .programsPerShader = 16,
       .vectorizes = true},
      {.name = "tosa-to-spirv",
       .generate = generateTosa,
       .upstream = "tosa-to-spirv-tosa",
       .ours = "lockstep-tosa-to-spirv",
       .inputs = 26,
       .programsPerShader = 16},
  };
  return all;
}

bool Preset::isUpstreamLinked() const { return !llvm::errorToBool(checkPipeline(upstream)); }

const Preset *findPreset(StringRef name) {
  const Preset *found =
      llvm::find_if(presets(), [&](const Preset &each) { return each.name == name; });
  return found == presets().end() ? nullptr : found;
}

const Preset *presetOf(StringRef pipeline) {
  for (const Stage &stage : stagesOf(pipeline))
    for (const Preset &preset : presets()) {
      StringRef original = stage.pass;
      original.consume_front(twinPrefix);
      if (stage.pass == preset.ours || stage.pass == preset.feeder ||
          replaces(preset, stage.pass) || holds(preset, original))
        return &preset;
    }
  return nullptr;
}

std::string PipelineChoice::forProgram(const Preset &preset, const Program &program,
                                       StringRef prelude, StringRef whole) const {
  for (StringRef given : {StringRef(custom), whole, preset.whole})
    if (!given.empty())
      return adapt(given);
  std::string pipeline = "builtin.module(" + (prelude.empty() ? "" : prelude.str() + ",");
  pipeline += implementation == Implementation::Lockstep ? preset.ours : preset.upstream;
  size_t alone = pipeline.size();
  if (!preset.neighbours.empty()) {
    Census census(*program.module);
    for (const auto &[dialect, pass] : preset.neighbours)
      // Every program has a function; only calls need converting.
      if (census.has(dialect) && (dialect != "func" || census.hasCalls))
        pipeline += "," + pass.str();
  }
  return pipeline + (pipeline.size() > alone ? ",reconcile-unrealized-casts)" : ")");
}

std::string PipelineChoice::adapt(StringRef pipeline) const {
  std::vector<Stage> stages;
  for (Stage &stage : stagesOf(pipeline)) {
    if (implementation == Implementation::Lockstep &&
        llvm::any_of(presets(), [&](const Preset &each) { return holds(each, stage.pass); }))
      stage.pass.insert(0, twinPrefix.str());
    const Preset *preset =
        llvm::find_if(presets(), [&](const Preset &each) { return replaces(each, stage.pass); });
    if (implementation == Implementation::Upstream || preset == presets().end())
      stages.push_back(std::move(stage));
    else if (stage.pass == preset->upstream)
      stages.push_back({stage.nesting, preset->ours.str(), stage.options});
    else if (stages.empty() || stages.back().pass != preset->ours)
      stages.push_back({.pass = preset->ours.str()});
  }
  return toPipeline(stages);
}

} // namespace lockstep
