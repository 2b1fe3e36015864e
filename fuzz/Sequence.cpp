#include "fuzz/Sequence.h"

#include "backends/Context.h"
#include "reference/Values.h"

#include "llvm/ADT/StringExtras.h"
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
  std::string text;
  llvm::raw_string_ostream stream(text);
  stream << "// RUN: " << (pipeline.contains("lockstep-") ? "lockstep-opt" : "mlir-opt")
         << " %s --pass-pipeline='";
  for (char each : pipeline) {
    // Quoted for a shell, and with lit's own escape.
    if (each == '\'' || each == '%')
      stream << (each == '%' ? "%%" : "'\\''");
    else
      stream << (llvm::isSpace(each) ? ' ' : each);
  }
  stream << "'\n";
  for (StringRef line : llvm::split(comment.rtrim(), '\n')) {
    // Nothing in a message may turn into a directive.
    std::string safe = llvm::join(llvm::split(line, "RUN:"), "RUN :");
    llvm::replace(safe, '\r', ' ');
    stream << StringRef("// " + safe).rtrim() << "\n";
  }
  // Some of MLIR's custom forms do not parse back.
  std::string custom = toText(program.module.get());
  if (llvm::errorToBool(parseModule(custom, program.module.get().getContext()).takeError()))
    program.module.get().print(stream, mlir::OpPrintingFlags().printGenericOpForm());
  else
    stream << custom;
  return StringRef(text).rtrim().str() + "\n";
}

} // namespace lockstep
