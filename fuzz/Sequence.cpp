#include "fuzz/Sequence.h"

#include "backends/Context.h"
#include "fuzz/check/LitText.h"

#include "llvm/Support/xxhash.h"

using llvm::StringRef;

namespace lockstep {
namespace {

/// Draws until a program is within `vocabulary`. Half-way, it stops heeding what is `avoided`,
/// which may by then be all that is left.
std::optional<Generated> generate(const Preset &preset, Choices &choices, const FeatureSet &avoided,
                                  const Vocabulary &vocabulary, mlir::MLIRContext *context) {
  constexpr unsigned attempts = 64;
  // A draw of types costs little, and some types are rare.
  constexpr unsigned draws = 8192;
  const FeatureSet nothing;
  for (unsigned attempt = 0, draw = 0; attempt < attempts && draw < draws; ++draw) {
    Steering steering(attempt < attempts / 2 ? avoided : nothing, choices.bits(), &vocabulary);
    Generated generated = preset.generate(context, choices, steering);
    if (!generated.program.module)
      continue;
    if (vocabulary.confine(generated.program))
      return generated;
    ++attempt;
  }
  return std::nullopt;
}

Program emptyProgram(mlir::MLIRContext *context) {
  return {llvm::cantFail(parseModule("func.func @f() { return }", context)), "f"};
}

} // namespace

bool Sequence::canGenerate(const Preset &preset, mlir::MLIRContext *context) const {
  Choices choices(0);
  return generate(preset, choices, {}, vocabulary, context) ||
         generate(preset, choices, {}, vocabulary, context);
}

Sequence::Item Sequence::at(uint64_t index, const FeatureSet &avoided,
                            mlir::MLIRContext *context) const {
  const Preset &preset = presetAt(index);
  Choices choices(Choices::derive(Choices::derive(seed, llvm::xxh3_64bits(preset.name)),
                                  numberOf(index) / lowerings.size()));
  uint64_t inputSeed = choices.bits();
  if (auto script = scripts.find(index); script != scripts.end()) {
    choices = Choices(llvm::arrayRefFromStringRef(script->second));
    inputSeed = llvm::xxh3_64bits(script->second);
  }
  std::optional<Generated> made = generate(preset, choices, avoided, vocabulary, context);
  Generated generated = made ? std::move(*made) : Generated{emptyProgram(context)};
  std::string pipeline =
      pipelines.forProgram(preset, generated.program, generated.prelude, generated.pipeline);
  return {&preset, std::move(generated.program), pipeline, inputSeed};
}

uint64_t Sequence::numberOf(uint64_t index) const {
  uint64_t round = index / lowerings.size() * shard.count + shard.index;
  return round * lowerings.size() + index % lowerings.size();
}

uint64_t Sequence::countBefore(uint64_t number) const {
  uint64_t size = lowerings.size();
  uint64_t intoTurns = number % (shard.count * size);
  return number / (shard.count * size) * size +
         std::min(intoTurns - std::min(intoTurns, shard.index * size), size);
}

std::string toTestFile(const Program &program, StringRef pipeline, StringRef comment) {
  return "// RUN: " + optToolFor(pipeline).str() + " %s --pass-pipeline=" + shellQuoted(pipeline) +
         "\n" + commented(comment) + printable(*program.module);
}

} // namespace lockstep
