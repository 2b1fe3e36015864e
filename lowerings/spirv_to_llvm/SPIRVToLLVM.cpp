#include "lowerings/spirv_to_llvm/SPIRVToLLVM.h"

#include "lowerings/Passes.h"
#include "lowerings/common/Conversion.h"
#include "lowerings/spirv_to_llvm/Rules.h"
#include "lowerings/spirv_to_llvm/Types.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVDialect.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/DepthFirstIterator.h"

using namespace mlir;

namespace lockstep {

using namespace spirv_to_llvm;

void populateSPIRVToLLVMTypeConversion(LLVMTypeConverter &converter, spirv::ClientAPI clientAPI) {
  addTypeConversions(converter, clientAPI);
}

void populateSPIRVToLLVMConversionPatterns(const LLVMTypeConverter &converter,
                                           RewritePatternSet &patterns, spirv::ClientAPI) {
  for (Rules rules :
       {arithmeticRules(), bitRules(), castRules(), compositeRules(), controlFlowRules(),
        linearAlgebraRules(), logicalRules(), mathRules(), memoryRules()})
    addRules(rules, converter, patterns);
}

void populateSPIRVToLLVMFunctionConversionPatterns(const LLVMTypeConverter &converter,
                                                   RewritePatternSet &patterns) {
  addRules(functionRules(), converter, patterns);
}

void populateSPIRVToLLVMModuleConversionPatterns(const LLVMTypeConverter &converter,
                                                 RewritePatternSet &patterns) {
  addRules(moduleRules(), converter, patterns);
}

namespace {

/// What a run needs and no input changes.
struct Conversion {
  Conversion(MLIRContext *context, spirv::ClientAPI clientAPI)
      : converter(context), target(*context) {
    lockstep::populateSPIRVToLLVMTypeConversion(converter, clientAPI);
    RewritePatternSet set(context);
    lockstep::populateSPIRVToLLVMConversionPatterns(converter, set);
    lockstep::populateSPIRVToLLVMFunctionConversionPatterns(converter, set);
    lockstep::populateSPIRVToLLVMModuleConversionPatterns(converter, set);
    patterns = std::move(set);
    target.addIllegalDialect<spirv::SPIRVDialect>();
    target.addLegalDialect<LLVM::LLVMDialect>();
    target.addLegalOp<ModuleOp>();
  }

  LLVMTypeConverter converter;
  ConversionTarget target;
  FrozenRewritePatternSet patterns;
};

/// Appends the ops of the unreachable blocks below `op`, which the driver would not visit by
/// itself. Structured control flow has such blocks, like the merge block after two returns.
void collectUnreachableOps(Operation *op, SmallVectorImpl<Operation *> &ops) {
  for (Region &region : op->getRegions()) {
    llvm::df_iterator_default_set<Block *> reachable;
    if (!region.empty())
      for (Block *block : llvm::depth_first_ext(&region.front(), reachable))
        (void)block;
    for (Block &block : region) {
      bool isReachable = reachable.contains(&block);
      for (Operation &nested : block) {
        if (!isReachable)
          ops.push_back(&nested);
        collectUnreachableOps(&nested, ops);
      }
    }
  }
}

class SPIRVToLLVMPass : public PassWrapper<SPIRVToLLVMPass, OperationPass<ModuleOp>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SPIRVToLLVMPass)

  explicit SPIRVToLLVMPass(const SPIRVToLLVMPassOptions &options) { clientAPI = options.clientAPI; }
  SPIRVToLLVMPass(const SPIRVToLLVMPass &other)
      : PassWrapper(other), conversion(other.conversion) {}

  StringRef getName() const override { return "LockstepSPIRVToLLVM"; }
  StringRef getArgument() const override { return "lockstep-spirv-to-llvm"; }
  StringRef getDescription() const override { return "Convert SPIR-V dialect to LLVM dialect"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    // The patterns outlive a run, so the ops they name must be registered before they are built.
    registry.insert<LLVM::LLVMDialect, spirv::SPIRVDialect>();
  }

  LogicalResult initialize(MLIRContext *context) override {
    conversion = std::make_shared<const Conversion>(context, clientAPI);
    return success();
  }

  void runOnOperation() override {
    SmallVector<Operation *> roots = {getOperation()};
    collectUnreachableOps(getOperation(), roots);
    if (failed(convertWithoutFolding(roots, conversion->target, conversion->patterns)))
      signalPassFailure();
  }

private:
  Option<spirv::ClientAPI> clientAPI{
      *this, "client-api",
      llvm::cl::desc("Derive StorageClass to address space mapping from the client API"),
      llvm::cl::init(spirv::ClientAPI::Unknown),
      llvm::cl::values(clEnumValN(spirv::ClientAPI::Unknown, "Unknown", "Unknown (default)"),
                       clEnumValN(spirv::ClientAPI::Metal, "Metal", "Metal"),
                       clEnumValN(spirv::ClientAPI::OpenCL, "OpenCL", "OpenCL"),
                       clEnumValN(spirv::ClientAPI::Vulkan, "Vulkan", "Vulkan"),
                       clEnumValN(spirv::ClientAPI::WebGPU, "WebGPU", "WebGPU"))};
  std::shared_ptr<const Conversion> conversion;
};

} // namespace

std::unique_ptr<Pass> createSPIRVToLLVMPass(const SPIRVToLLVMPassOptions &options) {
  return std::make_unique<SPIRVToLLVMPass>(options);
}

} // namespace lockstep
