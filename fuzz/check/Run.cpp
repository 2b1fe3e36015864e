#include "fuzz/check/Run.h"

#include "fuzz/Literals.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace lockstep {
namespace {

llvm::Expected<FunctionOpInterface> chooseFunction(const TestFile &file, StringRef name) {
  SmallVector<FunctionOpInterface> matches;
  SmallVector<std::string> names;
  for (const Section &section : file.sections) {
    if (!section.module && !section.expectsError())
      return llvm::createStringError(llvm::formatv("{0}:{1}:{2}: {3}", file.name,
                                                   section.errorPlace.line + section.lineOffset,
                                                   section.errorPlace.column, section.error));
    for (FunctionOpInterface function :
         section.module ? section.functions() : SmallVector<FunctionOpInterface>()) {
      names.push_back(function.getName().str());
      bool isEntry = (function.isPublic() || section.text.contains(driverMark)) &&
                     SymbolTable::symbolKnownUseEmpty(function, function->getParentOp());
      if (name.empty() ? isEntry : function.getName() == name)
        matches.push_back(function);
    }
  }
  if (matches.size() == 1 || (!matches.empty() && !name.empty()))
    return matches.front();
  constexpr size_t shown = 10;
  return llvm::createStringError(
      file.name +
      (name.empty() ? ": choose a function with --function" : ": there is no function @" + name) +
      "; the file has: " + llvm::join(ArrayRef(names).take_front(shown), ", ") +
      (names.size() > shown ? ", ..."
       : names.empty()      ? "none"
                            : ""));
}

} // namespace

llvm::Expected<std::vector<std::string>> runFunction(const TestFile &file,
                                                     const CheckOptions &options,
                                                     std::optional<BackendKind> backend,
                                                     RemoteJudge &judge) {
  llvm::Expected<FunctionOpInterface> function = chooseFunction(file, options.function);
  if (!function)
    return function.takeError();
  SymbolTableCollection symbols;
  Program program = isolate(*function, symbols);
  // A reproducer carries its input.
  bool hasInput = llvm::all_of(llvm::seq(function->getNumArguments()), [&](unsigned index) {
    return function->getArgAttr(index, hints::input) != nullptr;
  });
  if (!options.inputs.empty() || !hasInput)
    if (llvm::Error error = pinInputs(program.function(), options.inputs))
      return error;
  if (function->getNumResults() == 0)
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
