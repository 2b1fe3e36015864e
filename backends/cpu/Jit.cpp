#include "backends/cpu/Jit.h"

#include "backends/cpu/FastSelection.h"
#include "backends/cpu/Outliner.h"
#include "backends/cpu/Runtime.h"

#include "llvm/ExecutionEngine/Orc/AbsoluteSymbols.h"
#include "llvm/ExecutionEngine/Orc/CompileUtils.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace lockstep {

struct Jit::State {
  bool optimize;
  std::unique_ptr<TargetMachine> target;
  std::unique_ptr<orc::LLJIT> jit;
  orc::ResourceTrackerSP loaded;
  /// The outlined instructions, which stay loaded.
  StringSet<> helpers;
};

/// Unrolled loops show no other faults, and can take the code generator seconds.
static void optimize(Module &module, TargetMachine &target) {
  PipelineTuningOptions tuning;
  tuning.LoopUnrolling = false;
  tuning.SLPVectorization = true;
  PassBuilder builder(&target, tuning);
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager calls;
  ModuleAnalysisManager modules;
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(calls);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, calls, modules);
  builder.buildPerModuleDefaultPipeline(OptimizationLevel::O2).run(module, modules);
}

Jit::Jit(std::unique_ptr<State> state) : state(std::move(state)) {}
Jit::~Jit() = default;

Expected<std::unique_ptr<Jit>> Jit::create(bool optimize) {
  InitializeNativeTarget();
  InitializeNativeTargetAsmPrinter();
  Expected<orc::JITTargetMachineBuilder> host = orc::JITTargetMachineBuilder::detectHost();
  if (!host)
    return host.takeError();
  host->setCodeGenOptLevel(optimize ? CodeGenOptLevel::Default : CodeGenOptLevel::None);
  // With these, LLVM converts to bf16 by an instruction that flushes subnormals.
  if (host->getTargetTriple().isX86())
    host->addFeatures({"-avx512bf16", "-avxneconvert"});
  host->setRelocationModel(Reloc::PIC_);
  host->setCodeModel(CodeModel::Small);
  Expected<std::unique_ptr<TargetMachine>> target = host->createTargetMachine();
  if (!target)
    return target.takeError();
  Expected<std::unique_ptr<orc::LLJIT>> jit = orc::LLJITBuilder()
                                                  .setJITTargetMachineBuilder(*host)
                                                  .setPlatformSetUp(orc::setUpInactivePlatform)
                                                  .create();
  if (!jit)
    return jit.takeError();

  orc::SymbolMap symbols;
  for (const RuntimeSymbol &symbol : runtimeSymbols())
    symbols[(*jit)->mangleAndIntern(symbol.name)] = {orc::ExecutorAddr::fromPtr(symbol.address),
                                                     JITSymbolFlags::Exported};
  if (Error error = (*jit)->getMainJITDylib().define(orc::absoluteSymbols(std::move(symbols))))
    return error;
  return std::unique_ptr<Jit>(new Jit(
      std::make_unique<State>(State{optimize, std::move(*target), std::move(*jit), nullptr})));
}

const DataLayout &Jit::dataLayout() const { return state->jit->getDataLayout(); }

std::string Jit::describe() const {
  return "ORC JIT for " + state->target->getTargetTriple().str() + ", " +
         state->target->getTargetCPU().str();
}

Expected<std::vector<EntryPoint>> Jit::load(Module &module, ArrayRef<std::string> names) {
  if (state->loaded)
    if (Error error = state->loaded->remove())
      return error;
  state->loaded = state->jit->getMainJITDylib().createResourceTracker();

  module.setTargetTriple(state->target->getTargetTriple());
  std::vector<std::string> helpers;
  if (state->optimize) {
    optimize(module, *state->target);
  } else {
    prepareForFastSelection(module);
    helpers = outlineSlowInstructions(module, state->helpers);
  }
  Expected<std::unique_ptr<MemoryBuffer>> object = orc::SimpleCompiler(*state->target)(module);
  if (!object)
    return object.takeError();
  if (Error error = state->jit->addObjectFile(state->loaded, std::move(*object)))
    return error;

  std::vector<EntryPoint> entries;
  for (const std::string &name : names) {
    Expected<orc::ExecutorAddr> address = state->jit->lookup(name);
    if (!address)
      return address.takeError();
    entries.push_back(address->toPtr<EntryPoint>());
  }
  state->helpers.insert_range(helpers);
  if (!helpers.empty())
    state->loaded = nullptr;
  return entries;
}

} // namespace lockstep
