#include "fuzz/reproducer/Witness.h"

#include "backends/Pipeline.h"
#include "fuzz/Presets.h"
#include "fuzz/check/LitText.h"
#include "fuzz/check/TestFile.h"
#include "fuzz/reproducer/Driver.h"
#include "oracles/Explain.h"
#include "reference/Values.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace lockstep {
namespace {

/// A faulty pass can leave a constant of gigabytes.
constexpr int64_t maxShownElements = 4096;

/// Invalid IR can make the printer run without end, and only the end of the process stops it.
class BoundedText final : public llvm::raw_ostream {
public:
  BoundedText() : llvm::raw_ostream(/*unbuffered=*/true) {}

  std::string text;

private:
  void write_impl(const char *bytes, size_t size) override {
    constexpr size_t maxBytes = 1 << 21;
    if (text.append(bytes, size).size() > maxBytes) {
      llvm::errs() << "it is longer than " << (maxBytes >> 20) << " MiB\n";
      std::_Exit(1);
    }
  }
  uint64_t current_pos() const override { return text.size(); }
};

/// Takes `module` to the LLVM dialect as `cpu` does, but with upstream's passes in place of ours.
/// Adds them to `stages`.
std::optional<CompileFailure> finishWithStock(OwningOpRef<ModuleOp> &module,
                                              const Signature &signature, Backend &cpu,
                                              Compiler &compiler, std::vector<Stage> &stages) {
  // Upstream's lowering leaves other ops than ours, so what follows it is chosen anew.
  for (size_t round = 0; round <= presets().size(); ++round) {
    size_t start = stages.size();
    const Preset *replaced = presets().end();
    for (const Stage &stage :
         llvm::cantFail(parseStages(cpu.finishingPipeline(*module, signature)))) {
      replaced =
          llvm::find_if(presets(), [&](const Preset &each) { return each.ours == stage.pass; });
      if (replaced != presets().end()) {
        llvm::append_range(stages, llvm::cantFail(parseStages(replaced->upstream)));
        break;
      }
      stages.push_back(stage);
    }
    std::optional<CompileFailure> failure =
        compiler.compile(module, toPipeline(ArrayRef(stages).drop_front(start)));
    if (failure || replaced == presets().end())
      return failure;
  }
  return std::nullopt;
}

/// The function for the driver to call. If the source had to be wrapped, that is the wrapper, and
/// the original is left for `symbol-dce` to remove unless that calls it.
FunctionOpInterface calleeIn(const Program &program, const Lowered &lowered) {
  FunctionOpInterface original = program.function();
  if (!lowered.wrapped)
    return original;
  OpBuilder builder(original.getContext());
  builder.setInsertionPointAfter(original);
  auto copy = cast<FunctionOpInterface>(builder.clone(*lowered.wrapped->function()));
  copy.setName(program.name + "_wrapped");
  // A wrapper for sparse tensors calls the function by another name.
  copy.walk([&](func::CallOp call) {
    if (!SymbolTable::lookupNearestSymbolFrom(call, call.getCalleeAttr()))
      call.setCallee(program.name);
  });
  copy.removeArgAttrsAttr();
  copy->setAttr(driverMark, builder.getUnitAttr());
  original.setPrivate();
  return copy;
}

} // namespace

llvm::Expected<Facts> Witness::answer(Question question, const Task &task) {
  switch (question) {
  case Question::Lowered:
    return lowered(task);
  case Question::Driver:
    return driver(task);
  case Question::Shader:
    return shader(task);
  case Question::Version:
    return Facts{{"version", judge.lowerer.compiler().version()}};
  }
  llvm_unreachable("unknown question");
}

llvm::Expected<Facts> Witness::lowered(const Task &task) {
  Program program = task.program->function() ? withoutHints(*task.program) : task.program->clone();
  std::optional<CompileFailure> failure =
      judge.lowerer.compiler().compile(program.module, task.pipeline);
  if (failure && failure->kind != CompileFailure::InvalidIR)
    return llvm::createStringError(failure->message);
  if (!program.module)
    return llvm::createStringError("the compiler's output cannot be read");
  Worker::enterPass("printing the IR");
  llvm::scope_exit leave([] { Worker::enterPass(""); });
  BoundedText ir;
  program.module->print(ir, OpPrintingFlags().elideLargeElementsAttrs(maxShownElements));
  return Facts{{"ir", ir.text}, {"failure", failure ? failure->message : ""}};
}

llvm::Expected<std::pair<Lowered, Expectation>> Witness::evaluate(const Task &task) {
  const Program &written = *task.program;
  auto result = judge.lowerer.lower(written, Census(*written.module), task.pipeline);
  if (auto *failure = std::get_if<CompileFailure>(&result))
    return llvm::createStringError(failure->message);
  Lowered lowered = std::get<Lowered>(std::move(result));
  llvm::Expected<Expectation> expectation = expect(written, lowered, task.inputs);
  if (!expectation)
    return expectation.takeError();
  return std::pair(std::move(lowered), std::move(*expectation));
}

llvm::Expected<Rows> Witness::runOnCpu(ModuleOp module, const Signature &signature,
                                       const Rows &inputs) {
  llvm::Expected<Backend &> cpu = judge.backend(Cpu);
  if (!cpu)
    return cpu.takeError();
  OnBackend guard(Cpu, std::nullopt);
  Prepared prepared = cpu->prepare(module, signature);
  if (auto *failure = std::get_if<CompileFailure>(&prepared))
    return llvm::createStringError("the lowered code does not run on a CPU: " + failure->message);
  Executable *executable = std::get<0>(prepared).get();
  if (llvm::Error error = cpu->link(executable))
    return error;
  return executable->run(inputs);
}

llvm::Expected<Facts> Witness::driver(const Task &task) {
  llvm::Expected<Backend &> cpu = judge.backend(Cpu);
  if (!cpu)
    return cpu.takeError();
  auto evaluated = evaluate(task);
  if (!evaluated)
    return evaluated.takeError();
  auto &[lowered, expectation] = *evaluated;
  const Signature &signature = expectation.signature;

  // Code that is undefined or endless must not run here.
  std::optional<Execution> interpreted = llvm::expectedToOptional(
      interpret(lowered.program.function(), expectation, lowered.isVulkanCode));
  Mismatch mismatch = interpreted ? interpreted->mismatch.value_or(Mismatch()) : Mismatch();
  bool isEndless = mismatch.timedOut;
  if (!mismatch.failure.empty() && !isEndless)
    return llvm::createStringError("the lowered code gives " + mismatch.failure);
  if (!isEndless) {
    Execution execution = {.kind = Cpu, .rows = {0}};
    Rows input;
    input.append(expectation.inputs[0]);
    if (llvm::Error error =
            runOnCpu(*lowered.program.module, signature, input).moveInto(execution.results))
      return error;
    compare(execution, expectation, [&](size_t) { return expectation.allowed[0]; });
    if (!execution.mismatch)
      return llvm::createStringError("a CPU gives an allowed result for this input");
    mismatch = *execution.mismatch;
  }

  Program program = task.program->clone();
  // No pass removes this attribute, and `mlir-runner` cannot parse it.
  program.module.get()->removeAttr("tosa.target_env");
  Driver driver = addDriver(calleeIn(program, lowered), expectation, mismatch.element);
  Facts facts = {{"module", printable(*program.module)},
                 {"name", driver.name},
                 {"type", toText(driver.type)},
                 {"right", std::to_string(driver.right)},
                 {"meaning", driver.meaning},
                 {"allowed", describeAt(expectation.allowed[0], mismatch.element, expectation)}};

  // Do what the RUN line will do.
  if (std::optional<CompileFailure> failure =
          judge.lowerer.compiler().compile(program.module, task.pipeline))
    return llvm::createStringError("the pipeline does not take a driver: " + failure->message);
  Compiler &stock = judge.finisher.compiler();
  std::vector<Stage> stages;
  std::optional<CompileFailure> failure;
  if (lowered.wrapped)
    failure =
        stock.compile(program.module, toPipeline(stages.emplace_back(Stage{.pass = "symbol-dce"})));
  if (!failure)
    failure = finishWithStock(program.module, signature, *cpu, stock, stages);
  if (failure)
    return llvm::createStringError(failure->pass + " cannot finish the code: " + failure->message);
  facts["finishing"] = toPipeline(stages);
  if (!Census(*program.module).hasOnly({"builtin", "llvm"}) ||
      !program.module->lookupSymbol(driver.name))
    return llvm::createStringError("MLIR's passes do not take the code all the way to LLVM");
  // The names in MLIR's library have capitals, and those in C's have none.
  for (auto function : program.module->getOps<LLVM::LLVMFuncOp>())
    if (function.isExternal() && llvm::any_of(function.getName(), llvm::isUpper))
      facts["library"] = "yes";
  if (isEndless)
    return facts;
  Rows nothing;
  nothing.append({});
  llvm::Expected<Rows> shown = runOnCpu(*program.module, {driver.name, {}, {driver.type}}, nothing);
  if (!shown)
    return shown.takeError();
  if (llvm::SignExtend64((*shown)[0][0].word, driver.type.getWidth()) == driver.right)
    return llvm::createStringError("finished by MLIR's passes, the code gives an allowed result");
  return facts;
}

llvm::Expected<Facts> Witness::shader(const Task &task) {
  auto evaluated = evaluate(task);
  if (!evaluated)
    return evaluated.takeError();
  auto &[lowered, expectation] = *evaluated;
  llvm::Expected<Backend &> vulkan = judge.backend(Vulkan);
  if (!vulkan)
    return vulkan.takeError();
  OnBackend guard(Vulkan, std::nullopt);
  // If the lowered code is LLVM already, the device runs the SPIR-V source.
  bool isLowered = !Census(*lowered.program.module).has("llvm");
  std::string assembly =
      vulkan->listing(*(isLowered ? lowered.program : *task.program).module, expectation.signature);
  if (assembly.empty())
    return llvm::createStringError("the program makes no shader");
  return Facts{{"assembly", assembly}};
}

} // namespace lockstep
