#include "fuzz/check/Run.h"

#include "fuzz/Literals.h"
#include "fuzz/check/Excess.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace lockstep {
namespace {

using Located = std::pair<FunctionOpInterface, const Section *>;

llvm::Expected<Located> chooseFunction(const TestFile &file, StringRef name) {
  SmallVector<Located> matches;
  SmallVector<std::string> names;
  for (const Section &section : file.sections) {
    if (!section.module && !section.expectsError())
      return llvm::createStringError(file.locate(section, section.errorPlace, section.error));
    if (!section.module)
      continue;
    llvm::DenseSet<StringAttr> used;
    section.module.get()->walk([&](Operation *op) {
      op->getAttrDictionary().walk(
          [&](SymbolRefAttr symbol) { used.insert(symbol.getLeafReference()); });
    });
    bool hasDriver = section.text.contains(driverMark);
    for (FunctionOpInterface function : section.functions()) {
      names.push_back(function.getName().str());
      bool isEntry = (function.isPublic() || hasDriver) && !used.contains(function.getNameAttr());
      if (name.empty() ? isEntry : function.getName() == name)
        matches.emplace_back(function, &section);
    }
  }
  if (names.empty())
    return llvm::createStringError(file.name + ": the file has no function with a body");
  if (matches.size() == 1 || (!matches.empty() && !name.empty()))
    return matches.front();
  constexpr size_t shown = 10;
  return llvm::createStringError(
      file.name +
      (name.empty() ? ": choose a function with --function" : ": there is no function @" + name) +
      "; the file has: " + llvm::join(ArrayRef(names).take_front(shown), ", ") +
      (names.size() > shown ? ", ..." : ""));
}

} // namespace

llvm::Expected<std::vector<std::string>> runFunction(const TestFile &file,
                                                     const CheckOptions &options,
                                                     std::optional<BackendKind> backend,
                                                     RemoteJudge &judge) {
  llvm::Expected<Located> chosen = chooseFunction(file, options.function);
  if (!chosen)
    return chosen.takeError();
  auto [function, section] = *chosen;
  SymbolTableCollection symbols;
  Program program = isolate(function, symbols);
  if (std::optional<Excess> excess = findOversizedValue(*program.module))
    return llvm::createStringError(file.locate(*section, excess->place, excess->message));
  // A reproducer carries its input.
  bool hasInput = llvm::all_of(llvm::seq(function.getNumArguments()), [&](unsigned index) {
    return function.getArgAttr(index, hints::input) != nullptr;
  });
  if (!options.inputs.empty() || !hasInput)
    if (llvm::Error error = pinInputs(program.function(), options.inputs))
      return error;
  if (function.getNumResults() == 0)
    exposeUnusedResults(program.function());

  std::string pipeline = "builtin.module()";
  if (backend) {
    RunLine run = pipelinesFor(file, program, options).front();
    if (!run.refusal.empty() && !run.pipeline.empty())
      return llvm::createStringError(run.refusal);
    pipeline = run.pipeline.empty() ? pipeline : run.pipeline;
  }
  // Interpreting the program as it is follows one of the reference's executions.
  return judge.run(Case(program, pipeline), backend.value_or(Interp));
}

} // namespace lockstep
