#include "fuzz/Sequence.h"

#include "fuzz/check/LitText.h"

#include "llvm/Support/xxhash.h"

using llvm::StringRef;

namespace lockstep {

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
  Steering steering(avoided, choices.bits());
  Generated generated = preset.generate(context, choices, steering);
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
  std::string tool = pipeline.contains("lockstep-") ? "lockstep-opt" : "mlir-opt";
  return "// RUN: " + tool + " %s --pass-pipeline=" + shellQuoted(pipeline) + "\n" +
         commented(comment) + printable(*program.module);
}

} // namespace lockstep
