// Finishes programs to LLVM IR and runs them on the JIT.
#include "backends/Context.h"
#include "backends/CpuTime.h"
#include "backends/Finishing.h"
#include "backends/cpu/Calls.h"
#include "backends/cpu/Finisher.h"
#include "backends/cpu/Jit.h"
#include "backends/cpu/Runtime.h"

#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Linker/Linker.h"

using namespace mlir;

namespace lockstep {
namespace {

class CpuExecutable final : public Executable {
public:
  llvm::Expected<Rows> run(const Rows &inputs) override {
    PhaseScope phase(Phase::Execution);
    return callOnRows(entry, signature, inputs);
  }

  Signature signature;
  /// Shared by the programs that are linked together; it grows for as long as it lives.
  std::shared_ptr<llvm::LLVMContext> context;
  std::unique_ptr<llvm::Module> module;
  std::string name;
  EntryPoint entry = nullptr;
};

bool isFinished(const Census &census) { return census.hasOnly({"builtin", "llvm"}); }

/// Why the module must not run here, or nothing.
std::string reachesOutside(const llvm::Module &module) {
  if (!module.getModuleInlineAsm().empty())
    return "the module has inline assembly";
  for (const llvm::GlobalValue &value : module.global_values()) {
    const auto *function = dyn_cast<llvm::Function>(&value);
    bool isKnown = function && (function->isIntrinsic() || isCallable(value.getName()));
    if (value.isDeclaration() && !value.use_empty() && !isKnown)
      return "the program uses the outside symbol '" + value.getName().str() + "'";
    if (function && llvm::any_of(llvm::instructions(function), [](const llvm::Instruction &each) {
          return each.getType()->isScalableTy();
        }))
      return "the JIT does not run scalable vectors";
  }
  return "";
}

class CpuBackend final : public Backend {
public:
  CpuBackend(MLIRContext *context, std::unique_ptr<Jit> jit)
      : careful(makeLinkedCompiler(context)),
        quick(makeLinkedCompiler(context, {.verifies = false})), jit(std::move(jit)) {}

  std::string finishingPipeline(ModuleOp module, const Signature &signature) override {
    OwningOpRef<ModuleOp> copy = copyOf(module, signature);
    std::string pipeline;
    finishToLLVM(copy, signature, *careful, &pipeline);
    return pipeline;
  }

  Prepared prepare(ModuleOp module, const Signature &signature) override {
    Census census(module);
    OwningOpRef<ModuleOp> copy;
    if (!isFinished(census)) {
      copy = copyOf(module, signature);
      // Verifying costs as much as the passes. Whatever fails comes back first in a batch.
      if (auto failure = finishToLLVM(copy, signature, isFirstOfBatch ? *careful : *quick)) {
        failure->kind = CompileFailure::Declined;
        return *failure;
      }
      module = *copy;
    }
    return translate(module, signature,
                     isFinished(census) ? CompileFailure::InvalidIR : CompileFailure::Declined);
  }

  llvm::Error link(ArrayRef<Executable *> executables) override {
    PhaseScope phase(Phase::CodeGeneration);
    isFirstOfBatch = true;
    std::shared_ptr<llvm::LLVMContext> owner = std::move(llvmContext);
    llvm::Module all("lockstep", *owner);
    all.setDataLayout(jit->dataLayout());
    llvm::Linker linker(all);
    std::vector<std::string> names;
    for (Executable *each : executables) {
      auto *executable = static_cast<CpuExecutable *>(each);
      names.push_back(executable->name);
      if (linker.linkInModule(std::move(executable->module)))
        return llvm::createStringError("the LLVM modules do not link");
    }
    llvm::Expected<std::vector<EntryPoint>> entries = jit->load(all, names);
    if (!entries)
      return entries.takeError();
    for (auto [executable, entry] : llvm::zip(executables, *entries))
      static_cast<CpuExecutable *>(executable)->entry = entry;
    return llvm::Error::success();
  }

  std::string describe() const override { return jit->describe(); }

private:
  static OwningOpRef<ModuleOp> copyOf(ModuleOp module, const Signature &signature) {
    OwningOpRef<ModuleOp> copy = module.clone();
    if (FunctionOpInterface function = findFunction(*copy, signature.function))
      absorbBoundaryCasts(function);
    return copy;
  }

  Prepared translate(ModuleOp module, const Signature &signature, CompileFailure::Kind onError) {
    PhaseScope phase(Phase::CodeGeneration);
    isFirstOfBatch = false;
    if (!llvmContext) {
      llvmContext = std::make_shared<llvm::LLVMContext>();
      llvmContext->setDiscardValueNames(true);
    }
    auto executable = std::make_unique<CpuExecutable>();
    executable->signature = signature;
    executable->context = llvmContext;

    FirstError error(module.getContext());
    FunctionOpInterface function = findFunction(module, signature.function);
    executable->module = translateModuleToLLVMIR(function->getParentOp(), *llvmContext, "",
                                                 /*disableVerification=*/true);
    if (!executable->module) {
      // A cast that the pipeline left says that it did only part of the job.
      bool isPartial = StringRef(error.message).contains("unrealized_conversion_cast");
      return CompileFailure{isPartial ? CompileFailure::Declined : onError,
                            "no translation to LLVM IR: " + error.message, "", error.location};
    }
    llvm::Module &code = *executable->module;
    std::string complaint;
    llvm::raw_string_ostream stream(complaint);
    if (llvm::verifyModule(code, &stream))
      return CompileFailure{onError,
                            "LLVM's verifier: " + StringRef(complaint).split('\n').first.str()};
    if (std::string reason = reachesOutside(code); !reason.empty())
      return CompileFailure{.message = reason};

    code.setDataLayout(jit->dataLayout());
    for (llvm::GlobalValue &value : code.global_values())
      if (!value.isDeclaration())
        value.setLinkage(llvm::GlobalValue::InternalLinkage);
    Entry entry = addEntry(code.getFunction(signature.function));
    if (entry.argumentWords != wordsFor(signature.arguments, signature.layout()) ||
        entry.resultWords != wordsFor(signature.results, signature.layout()))
      return CompileFailure{.message = "the lowered function has another signature"};
    executable->name = "lockstep.entry." + std::to_string(entries++);
    entry.function->setName(executable->name);
    return executable;
  }

  std::unique_ptr<Compiler> careful;
  std::unique_ptr<Compiler> quick;
  std::unique_ptr<Jit> jit;
  std::shared_ptr<llvm::LLVMContext> llvmContext;
  bool isFirstOfBatch = true;
  uint64_t entries = 0;
};

} // namespace

llvm::Expected<std::unique_ptr<Backend>> makeCpuBackend(MLIRContext *context, bool optimize) {
  llvm::Expected<std::unique_ptr<Jit>> jit = Jit::create(optimize);
  if (!jit)
    return jit.takeError();
  return std::make_unique<CpuBackend>(context, std::move(*jit));
}

} // namespace lockstep
