#include "bench/Baseline.h"

#include "backends/Context.h"
#include "backends/Pipeline.h"
#include "bench/Measure.h"
#include "fuzz/InputSearch.h"
#include "fuzz/RemoteJudge.h"
#include "fuzz/Report.h"
#include "fuzz/check/LitText.h"
#include "oracles/Expectation.h"
#include "oracles/SparseBoundary.h"

#include "reference/Values.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace mlir;

namespace lockstep::bench {
namespace {

/// Adds a `main` that calls the program on one defined input, if its arguments can be constants.
bool addMain(const Program &program, uint64_t seed) {
  FunctionOpInterface function = program.function();
  Program written = program.clone();
  function.removeArgAttrsAttr();
  bool isSparse = hasSparseBoundary(function);
  if (isSparse && llvm::errorToBool(wrapSparse(function, chooseShapes(written.function()),
                                               /*usesRuntimeLibrary=*/false)))
    return false;
  function = program.function();
  Layout layout(64);
  auto inputs = llvm::expectedToOptional(searchInputs(seed, 4)(written.function(), layout));
  auto defined = inputs
                     ? llvm::expectedToOptional(expect(function, written.function(), {}, **inputs))
                     : std::nullopt;
  if (!defined ||
      (!isSparse && !llvm::equal(defined->signature.arguments, function.getArgumentTypes())))
    return false;
  bool isSpirv = isa<spirv::FuncOp>(function);
  OpBuilder builder = OpBuilder::atBlockEnd(function->getBlock());
  if (!isSpirv)
    builder.getContext()->loadDialect<arith::ArithDialect>();
  Location here = builder.getUnknownLoc();
  FunctionType type = builder.getFunctionType({}, {});
  builder.setInsertionPointToEnd(
      isSpirv ? spirv::FuncOp::create(builder, here, "main", type).addEntryBlock()
              : func::FuncOp::create(builder, here, "main", type).addEntryBlock());
  SmallVector<Value> operands;
  ArrayRef<Element> row = defined->inputs[0];
  for (auto [each, declared] :
       llvm::zip(defined->signature.arguments, function.getArgumentTypes())) {
    auto value =
        dyn_cast<TypedAttr>(toAttribute(row.take_front(layout.sizeOf(each)), each, layout));
    row = row.drop_front(layout.sizeOf(each));
    if (!value)
      return false;
    operands.push_back(
        builder
            .create(here, builder.getStringAttr(isSpirv ? "spirv.Constant" : "arith.constant"), {},
                    value.getType(), NamedAttribute("value", value))
            ->getResult(0));
    // The arrays of a sparse tensor have dynamic lengths.
    if (each != declared)
      operands.back() =
          builder.create(here, builder.getStringAttr("tensor.cast"), operands.back(), declared)
              ->getResult(0);
  }
  builder.create(here, builder.getStringAttr(isSpirv ? "spirv.FunctionCall" : "func.call"),
                 operands, function.getResultTypes(),
                 NamedAttribute("callee", SymbolRefAttr::get(function)));
  builder.create(here, builder.getStringAttr(isSpirv ? "spirv.Return" : "func.return"), {});
  return true;
}

Usage launchOpt(const std::string &input, const std::string &pipeline, const std::string &output) {
  return launch({LLVM_TOOLS_DIR "/mlir-opt", input, "-o", output,
                 "--load-pass-plugin=" LOCKSTEP_BUILD_DIR "/lib/LockstepPasses.so",
                 "--pass-pipeline=" + pipeline});
}

Usage launchRunner(const std::string &input) {
  return launch({LLVM_TOOLS_DIR "/mlir-runner", input, "--entry-point-result=void"});
}

OwningOpRef<ModuleOp> readModule(const std::string &path, MLIRContext *context) {
  return llvm::cantFail(parseModule((*llvm::MemoryBuffer::getFile(path))->getBuffer(), context));
}

/// One module with the functions of all that are nested in `outer`, and a `main` that calls theirs.
std::string flattened(ModuleOp outer) {
  std::map<std::string, std::string> symbols;
  std::string calls;
  for (auto [number, inner] : llvm::enumerate(outer.getOps<ModuleOp>())) {
    std::string suffix = "_" + std::to_string(number);
    for (auto symbol : inner.getOps<SymbolOpInterface>()) {
      if (auto function = dyn_cast<FunctionOpInterface>(*symbol); function && function.isExternal())
        continue;
      auto name = StringAttr::get(outer.getContext(), symbol.getName() + suffix);
      (void)SymbolTable::replaceAllSymbolUses(symbol, name, inner);
      symbol.setName(name);
    }
    for (auto symbol : inner.getOps<SymbolOpInterface>()) {
      llvm::raw_string_ostream stream(symbols[symbol.getName().str()] = "");
      symbol->print(stream, OpPrintingFlags().useLocalScope());
    }
    calls += "llvm.call @main" + suffix + "() : () -> ()\n";
  }
  return llvm::join(llvm::make_second_range(symbols), "\n") + "\nllvm.func @main() {\n" + calls +
         "llvm.return\n}\n";
}

struct Sample {
  /// Whether its pipeline is that of `other`, but for finishing passes that it has no use for.
  bool fits(const Sample &other) const {
    size_t matched = 0;
    for (const Stage &stage : other.stages)
      matched += matched < stages.size() && toPipeline(stage) == toPipeline(stages[matched]);
    return tested == other.tested && matched == stages.size();
  }

  std::string text;
  /// The pipeline without the finishing passes, and with them.
  std::string tested;
  std::vector<Stage> stages;
};

/// With the pipeline that fits the most samples. Putting the modules together is not timed.
double timeTogether(ArrayRef<Sample> samples, MLIRContext *context) {
  std::vector<std::string> texts;
  std::string pipeline;
  for (const Sample &candidate : samples) {
    std::vector<std::string> fitting;
    for (const Sample &each : samples)
      if (each.fits(candidate))
        fitting.push_back(each.text);
    if (fitting.size() > texts.size()) {
      texts = std::move(fitting);
      pipeline = toPipeline(candidate.stages);
    }
  }
  std::string all;
  for (unsigned index = 0; index < programsPerLaunch; ++index)
    all += texts[index % texts.size()] + "\n";
  std::string source = scratchPath("all.mlir");
  std::string lowered = scratchPath("all-lowered.mlir");
  llvm::cantFail(writeFile(source, all));
  Usage compile = launchOpt(source, "builtin.module(" + pipeline + ")", lowered);
  if (compile.status != 0)
    llvm::reportFatalUsageError("mlir-opt fails on programs together that it takes alone");
  llvm::cantFail(writeFile(lowered, flattened(*readModule(lowered, context))));
  Usage run = launchRunner(lowered);
  if (run.status != 0)
    llvm::reportFatalUsageError("mlir-runner fails on programs together that it takes alone");
  return (compile.cpuSeconds + run.cpuSeconds) / programsPerLaunch;
}

} // namespace

Baseline timeBaseline(const Sequence &sequence, unsigned count) {
  std::unique_ptr<MLIRContext> context = makeContext();
  // Choosing the finishing passes runs them, and they can crash.
  Worker finisher({}, [&] {
    return [&, cpu = std::shared_ptr(llvm::cantFail(
                   makeCpuBackend(context.get(), /*optimize=*/false)))](StringRef path) {
      return cpu->finishingPipeline(*readModule(path.str(), context.get()), {});
    };
  });
  std::string source = scratchPath("source.mlir");
  std::string lowered = scratchPath("lowered.mlir");
  double total = 0;
  std::vector<Sample> samples;
  for (uint64_t index = 0, done = 0; done < count; ++index) {
    if (index > 100 * (done + 1))
      llvm::reportFatalUsageError("mlir-opt and mlir-runner fail on nearly every program");
    Sequence::Item item = sequence.at(index, {}, context.get());
    if (!addMain(item.program, item.seed))
      continue;
    // `mlir-runner` cannot parse it.
    item.program.module.get()->removeAttr("tosa.target_env");
    std::string text;
    llvm::raw_string_ostream stream(text);
    item.program.module->print(stream, OpPrintingFlags().useLocalScope());
    llvm::cantFail(writeFile(source, text));
    // A pass that is of no use alone is run in its whole pipeline.
    if (!item.preset->whole.empty())
      item.pipeline = sequence.pipelines.forProgram(*item.preset, item.program);
    // An untimed launch shows which passes finish the program for the JIT.
    std::vector<Stage> stages = llvm::cantFail(parseStages(item.pipeline));
    if (launchOpt(source, toPipeline(stages), lowered).status != 0)
      continue;
    std::variant<std::string, Death> finishing = finisher.call(lowered);
    if (std::holds_alternative<Death>(finishing))
      continue;
    llvm::append_range(stages, llvm::cantFail(parseStages(std::get<std::string>(finishing))));
    Usage compile = launchOpt(source, toPipeline(stages), lowered);
    Usage run = launchRunner(lowered);
    if (compile.status != 0 || run.status != 0)
      continue;
    total += compile.cpuSeconds + run.cpuSeconds;
    samples.push_back({text, item.pipeline, stages});
    ++done;
  }
  return {total / count, timeTogether(samples, context.get())};
}

std::pair<double, double> timePasses(const Sequence &sequence, unsigned count) {
  std::unique_ptr<MLIRContext> context = makeContext();
  const Preset &preset = sequence.presetAt(0);
  std::array<std::string, 2> pipelines = {"builtin.module(" + preset.upstream.str() + ")",
                                          "builtin.module(" + preset.ours.str() + ")"};
  // A pass that crashes would take this process along, so a worker picks the programs.
  RemoteJudge judge({}, {});
  std::vector<Program> programs;
  for (uint64_t index = 0; programs.size() < count; ++index) {
    Program program = sequence.at(index, {}, context.get()).program;
    auto compiles = [&](const std::string &pipeline) {
      Case item(program, pipeline);
      item.inputs = 4;
      item.backends = {true, false, false};
      return judge.judge(item).front().tally.inputs > 0;
    };
    if (llvm::all_of(pipelines, compiles))
      programs.push_back(std::move(program));
  }

  constexpr unsigned rounds = 10;
  std::unique_ptr<Compiler> compiler = makeLinkedCompiler(context.get());
  std::array<double, 2> totals{};
  // The first round only warms up.
  for (unsigned round = 0; round <= rounds; ++round) {
    for (auto [pipeline, total] : llvm::zip(pipelines, totals)) {
      std::vector<Program> copies;
      llvm::transform(programs, std::back_inserter(copies), std::mem_fn(&Program::clone));
      double start = ownCpuSeconds();
      for (Program &copy : copies)
        compiler->compile(copy.module, pipeline);
      total += round == 0 ? 0 : (ownCpuSeconds() - start) / (rounds * count);
    }
  }
  return {totals[0], totals[1]};
}

} // namespace lockstep::bench
