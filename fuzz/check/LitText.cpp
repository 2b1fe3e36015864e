#include "fuzz/check/LitText.h"

#include "backends/Context.h"

#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace lockstep {

std::string shellQuoted(StringRef word) {
  auto isPlain = [](char each) { return llvm::isAlnum(each) || StringRef("/._-").contains(each); };
  if (!word.empty() && llvm::all_of(word, isPlain))
    return word.str();
  std::string text = "'";
  for (char each : word) {
    // Quoted for a shell, and with lit's own escape.
    if (each == '\'' || each == '%')
      text += each == '%' ? "%%" : "'\\''";
    else
      text += llvm::isSpace(each) ? ' ' : each;
  }
  return text + "'";
}

std::string commented(StringRef text) {
  std::string comments;
  for (StringRef line : llvm::split(text.rtrim(), '\n')) {
    std::string safe = "// ";
    for (char each : line) {
      // Every directive is in capitals and ends in a colon.
      if (each == ':' && llvm::all_of(StringRef(safe).take_back(3), llvm::isUpper))
        safe += ' ';
      safe += each == '\r' ? ' ' : each;
    }
    comments += StringRef(safe).rtrim().str() + "\n";
  }
  return comments;
}

static bool hasResources(mlir::ModuleOp module) {
  auto stop = [](mlir::DenseResourceElementsAttr) { return mlir::WalkResult::interrupt(); };
  return module.walk([&](mlir::Operation *op) { return op->getAttrDictionary().walk(stop); })
      .wasInterrupted();
}

std::string printable(mlir::ModuleOp module) {
  // A local scope has no aliases to look up, but neither has it the data of resources.
  std::string text;
  llvm::raw_string_ostream stream(text);
  module.print(stream, mlir::OpPrintingFlags().useLocalScope(!hasResources(module)));
  if (llvm::errorToBool(parseModule(text, module.getContext()).takeError())) {
    text.clear();
    module.print(stream, mlir::OpPrintingFlags().printGenericOpForm());
  }
  return StringRef(text).rtrim().str() + "\n";
}

StringRef optToolFor(StringRef pipeline) {
  return pipeline.contains("lockstep-") ? "lockstep-opt" : "mlir-opt";
}

} // namespace lockstep
