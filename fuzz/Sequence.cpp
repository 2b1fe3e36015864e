#include "fuzz/Sequence.h"

#include "fuzz/check/LitText.h"

#include "llvm/Support/xxhash.h"

using llvm::StringRef;

namespace lockstep {

Sequence::Item Sequence::at(uint64_t index, const FeatureSet &avoided,
                            mlir::MLIRContext *context) const {
  const Preset &preset = presetAt(index);
  Choices choices(Choices::derive(Choices::derive(seed, llvm::xxh3_64bits(preset.name)),
                                  index / lowerings.size()));
  uint64_t inputSeed = choices.bits();
  Steering steering(avoided, choices.bits());
  Generated generated = preset.generate(context, choices, steering);
  std::string pipeline = pipelines.forProgram(preset, generated.program, generated.prelude);
  return {&preset, std::move(generated.program), pipeline, inputSeed};
}

std::string toTestFile(const Program &program, StringRef pipeline, StringRef comment) {
  std::string tool = pipeline.contains("lockstep-") ? "lockstep-opt" : "mlir-opt";
  return "// RUN: " + tool + " %s --pass-pipeline=" + shellQuoted(pipeline) + "\n" +
         commented(comment) + printable(*program.module);
}

} // namespace lockstep
