// Functions, modules and entry points.

#include "lowerings/spirv_to_llvm/Rules.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/IR/BuiltinOps.h"

using namespace mlir;

namespace lockstep::spirv_to_llvm {
namespace {

/// Pure and Const are hints in SPIR-V. LLVM's memory effects are promises, so they get none.
void setFunctionControl(LLVM::LLVMFuncOp function, spirv::FunctionControl control) {
  using Control = spirv::FunctionControl;
  function.setOptimizeNone(bitEnumContainsAny(control, Control::OptNoneINTEL));
  // LLVM wants `noinline` with `optnone`, and rejects it with `alwaysinline`.
  if (bitEnumContainsAny(control, Control::DontInline | Control::OptNoneINTEL))
    function.setNoInline(true);
  else
    function.setAlwaysInline(bitEnumContainsAny(control, Control::Inline));
}

LogicalResult lowerFunction(LLVMBuilder &b) {
  auto op = cast<spirv::FuncOp>(b.op);
  SmallVector<Type> sourceTypes(op.getArgumentTypes());
  llvm::append_range(sourceTypes, op.getResultTypes());
  for (Block &block : op.getBody())
    llvm::append_range(sourceTypes, block.getArgumentTypes());
  for (Type type : sourceTypes)
    if (!b.converter.convertType(type))
      return b.declineType(type);

  SmallVector<Type> inputs;
  for (Type type : op.getArgumentTypes())
    inputs.push_back(b.converter.convertType(type));
  Type result = op.getResultTypes().empty() ? LLVM::LLVMVoidType::get(op.getContext())
                                            : b.converter.convertType(op.getResultTypes().front());
  auto function = LLVM::LLVMFuncOp::create(b.rewriter, b.loc, op.getName(),
                                           LLVM::LLVMFunctionType::get(result, inputs));
  setFunctionControl(function, op.getFunctionControl());
  b.rewriter.inlineRegionBefore(op.getBody(), function.getBody(), function.end());
  if (failed(b.rewriter.convertRegionTypes(&function.getBody(), b.converter)))
    return failure();
  return b.replace({});
}

LogicalResult lowerModule(LLVMBuilder &b) {
  auto module = ModuleOp::create(b.rewriter, b.loc, cast<spirv::ModuleOp>(b.op).getName());
  Block *placeholder = module.getBody();
  b.rewriter.inlineRegionBefore(b.op->getRegion(0), placeholder);
  b.rewriter.eraseBlock(placeholder);
  return b.replace({});
}

/// Every function stays callable under its name, so an entry point needs no mark.
LogicalResult lowerEntryPoint(LLVMBuilder &b) { return b.replace({}); }

/// Drops the modes that describe a launch or ask for what LLVM does anyway.
LogicalResult lowerExecutionMode(LLVMBuilder &b) {
  using Mode = spirv::ExecutionMode;
  Mode mode = cast<spirv::ExecutionModeOp>(b.op).getExecutionMode();
  if (!llvm::is_contained({Mode::LocalSize, Mode::LocalSizeHint, Mode::SubgroupSize,
                           Mode::VecTypeHint, Mode::ContractionOff, Mode::DenormPreserve,
                           Mode::SignedZeroInfNanPreserve, Mode::RoundingModeRTE},
                          mode))
    return b.decline("mode " + stringifyExecutionMode(mode) + " is not supported");
  return b.replace({});
}

constexpr LLVMRule functions[] = {{"spirv.func", lowerFunction}};

constexpr LLVMRule modules[] = {
    {"spirv.module", lowerModule},
    {"spirv.EntryPoint", lowerEntryPoint},
    {"spirv.ExecutionMode", lowerExecutionMode},
};

} // namespace

Rules functionRules() { return functions; }
Rules moduleRules() { return modules; }

} // namespace lockstep::spirv_to_llvm
