// The lowerings that Lockstep knows by name. Nothing else in the harness does.
#pragma once

#include "backends/Inspect.h"
#include "fuzz/generators/Generators.h"

namespace lockstep {

/// Before the name of one of MLIR's pipelines, it names the same with our pass in it.
constexpr llvm::StringLiteral twinPrefix = "lockstep-";

enum class Implementation { Upstream, Lockstep };

struct Preset {
  /// A neighbouring conversion, which runs if the program has ops of `dialect`.
  struct Neighbour {
    llvm::StringRef dialect;
    llvm::StringRef pass;
  };

  llvm::StringRef name;
  Generator generate;
  /// Upstream's passes, all of which our one pass replaces.
  llvm::StringRef upstream;
  llvm::StringRef ours;
  std::vector<Neighbour> neighbours;
  /// For a pass that is of no use alone: the pipeline to run it in.
  llvm::StringRef whole;
  /// Pipelines with upstream's pass inside. Each has a twin with ours, named with `lockstep-`.
  std::vector<llvm::StringRef> holders;
  /// A pass whose output the lowering is for, and which thus takes the same programs.
  llvm::StringRef feeder;
  /// How many inputs a campaign tries on each program.
  size_t inputs;
  /// Where the CPU runs too, a campaign gives the Vulkan device one program in this many.
  uint64_t programsPerShader = 1;
  /// How many generated programs a sweep takes its ops from.
  uint64_t sweptPrograms = 1500;
  /// The passes may leave a kernel scalar without a word, so a campaign says how many they did not.
  bool vectorizes = false;

  /// Whether its programs are TOSA's, whose signatures `conform` can try on it.
  bool takesTosa() const { return generate == generateTosa; }
  /// Upstream's passes may be newer than the linked MLIR.
  bool isUpstreamLinked() const;
};

llvm::ArrayRef<Preset> presets();
const Preset *findPreset(llvm::StringRef name);

/// The preset with a pass, upstream's or ours, in `pipeline`; or null.
const Preset *presetOf(llvm::StringRef pipeline);

/// Which passes a program is to go through.
struct PipelineChoice {
  /// The user's own pipeline, which overrides the preset's.
  std::string custom;
  Implementation implementation = Implementation::Upstream;

  /// `prelude` is a list of passes to run before the preset's, and `whole` a pipeline to run
  /// instead.
  std::string forProgram(const Preset &preset, const Program &program, llvm::StringRef prelude = "",
                         llvm::StringRef whole = "") const;

  /// `pipeline`, with our passes in place of upstream's if those are chosen.
  std::string adapt(llvm::StringRef pipeline) const;
};

} // namespace lockstep
