#include "backends/Context.h"

#include "lowerings/Passes.h"
#include "lowerings/spirv_tosa/Ops.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/Verifier.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

#include <mutex>

using namespace mlir;

namespace lockstep {

void registerAllPasses() {
  static std::once_flag once;
  std::call_once(once, [] {
    mlir::registerAllPasses();
    registerPasses();
  });
}

llvm::Error loadPassPlugin(const std::string &path) {
  llvm::Expected<PassPlugin> plugin = PassPlugin::load(path);
  if (!plugin)
    return plugin.takeError();
  plugin->registerPassRegistryCallbacks();
  return llvm::Error::success();
}

std::unique_ptr<MLIRContext> makeContext() {
  registerAllPasses();
  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registerSpirvTosaOps(registry);
  registerBuiltinDialectTranslation(registry);
  registerLLVMDialectTranslation(registry);
  auto context = std::make_unique<MLIRContext>(registry, MLIRContext::Threading::DISABLED);
  context->allowUnregisteredDialects();
  context->printOpOnDiagnostic(false);
  return context;
}

FirstError::FirstError(MLIRContext *context)
    : handler(context, [this](Diagnostic &diagnostic) {
        if (diagnostic.getSeverity() == DiagnosticSeverity::Error && !location) {
          message = diagnostic.str();
          location = diagnostic.getLocation();
        }
        return success();
      }) {}

std::string serializeModule(ModuleOp module) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  module->print(stream, OpPrintingFlags().printGenericOpForm().enableDebugInfo());
  return text;
}

/// A context that has read a resource before gives the next copy a name with a suffix.
static void restoreResourceNames(ModuleOp module) {
  auto &manager = DenseResourceElementsHandle::getManagerInterface(module.getContext());
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](DenseResourceElementsAttr copy) -> Attribute {
    auto *first = manager.getBlobManager().lookup(copy.getRawHandle().getKey().rsplit('_').first);
    if (!first || !first->getBlob() || first->getBlob()->getData() != copy.getData())
      return copy;
    return DenseResourceElementsAttr::get(
        copy.getType(), DenseResourceElementsHandle(first, copy.getRawHandle().getDialect()));
  });
  replacer.recursivelyReplaceElementsIn(module);
}

llvm::Expected<OwningOpRef<ModuleOp>> parseModule(StringRef text, MLIRContext *context) {
  FirstError error(context);
  OwningOpRef<ModuleOp> module =
      parseSourceString<ModuleOp>(text, ParserConfig(context, /*verifyAfterParse=*/false));
  if (!module)
    return llvm::createStringError(error.message);
  // In MLIR 22, the generic form of a graph's type parses as that of a function.
  module->walk([&](spirv::GraphARMOp graph) {
    TypeAttr written = graph.getFunctionTypeAttr();
    if (auto type = written ? dyn_cast<FunctionType>(written.getValue()) : nullptr)
      graph.setFunctionType(GraphType::get(context, type.getInputs(), type.getResults()));
  });
  if (text.contains("dialect_resources"))
    restoreResourceNames(*module);
  if (succeeded(verify(*module)))
    return module;
  return llvm::createStringError(error.message);
}

} // namespace lockstep
