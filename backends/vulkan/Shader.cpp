#include "backends/vulkan/Shader.h"

#include "backends/Context.h"
#include "backends/vulkan/ShaderBuilder.h"

#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"
#include "mlir/Target/SPIRV/Serialization.h"
#include "llvm/ADT/ScopeExit.h"

using namespace mlir;

namespace lockstep {
namespace {

/// Drivers that run several invocations in one vector spend long on compiling each access to a
/// buffer. So two loops copy the staged words for all kernels, which then use fixed positions in a
/// private array.
spirv::FuncOp buildMain(ShaderBuilder &builder, ArrayRef<const Kernel *> kernels,
                        spirv::GlobalVariableOp bufferVariable,
                        spirv::GlobalVariableOp stageVariable, spirv::GlobalVariableOp invocation) {
  auto main = spirv::FuncOp::create(builder, entryPointName, builder.getFunctionType({}, {}));
  builder.setInsertionPointToEnd(main.addEntryBlock());
  Value buffer = spirv::AddressOfOp::create(builder, bufferVariable);
  Value stage = spirv::AddressOfOp::create(builder, stageVariable);
  auto load = [&](Value pointer) -> Value { return spirv::LoadOp::create(builder, pointer); };
  auto header = [&](Header field) { return load(builder.pointerTo(buffer, builder.word(field))); };
  Value id = spirv::CompositeExtractOp::create(
      builder, load(spirv::AddressOfOp::create(builder, invocation)), ArrayRef<int32_t>{0});
  Value offset = spirv::IMulOp::create(builder, id, header(RowWords));
  Value row = builder.add(header(FirstRow), offset);
  auto copy = [&](Value start, Value count, bool toStage) {
    builder.repeat(count, [&](Value index) {
      Value inRow = builder.pointerTo(buffer, builder.add(start, index));
      Value inStage = spirv::AccessChainOp::create(builder, stage, index);
      spirv::StoreOp::create(builder, toStage ? inStage : inRow, load(toStage ? inRow : inStage));
    });
  };

  bool isStaged = llvm::any_of(kernels, [](const Kernel *each) { return each->stagedWords > 0; });
  Value arguments = header(StagedArguments);
  if (isStaged)
    copy(row, arguments, /*toStage=*/true);
  Value chosen = header(KernelNumber);
  for (size_t number = 0; number < kernels.size(); ++number)
    builder.branch(spirv::IEqualOp::create(builder, chosen, builder.word(number)), [&] {
      spirv::FunctionCallOp::create(builder, Type(), SymbolRefAttr::get(kernels[number]->entry),
                                    row, ArrayAttr(), ArrayAttr());
    });
  if (isStaged)
    copy(builder.add(row, arguments), header(StagedResults), /*toStage=*/false);
  spirv::ReturnOp::create(builder);
  return main;
}

/// Gives the functions and variables of kernel `number` names that no other kernel has.
void renameSymbols(ModuleOp module, size_t number) {
  for (auto [position, op] : llvm::enumerate(*module.getBody())) {
    auto name =
        StringAttr::get(module.getContext(), "lockstep_" + Twine(number) + "_" + Twine(position));
    // The last is the entry, which nothing uses. Only unknown ops could make this fail.
    if (op.getNextNode())
      (void)SymbolTable::replaceAllSymbolUses(&op, name, module);
    SymbolTable::setSymbolName(&op, name);
  }
}

void declareEntryPoint(ShaderBuilder &builder, spirv::ModuleOp module, spirv::FuncOp main,
                       const DeviceFeatures &features) {
  SmallVector<Attribute> interface;
  for (auto global : module.getOps<spirv::GlobalVariableOp>())
    interface.push_back(SymbolRefAttr::get(global));
  builder.setInsertionPointToEnd(module.getBody());
  spirv::EntryPointOp::create(builder, spirv::ExecutionModel::GLCompute, main, interface);
  spirv::ExecutionModeOp::create(builder, main, spirv::ExecutionMode::LocalSize,
                                 ArrayRef<int32_t>{workgroupSize, 1, 1});
  for (int32_t width : {16, 32, 64})
    if (features.preservedWidths & width)
      spirv::ExecutionModeOp::create(builder, main, spirv::ExecutionMode::SignedZeroInfNanPreserve,
                                     ArrayRef(width));
}

} // namespace

spirv::TargetEnvAttr targetOf(const DeviceFeatures &features, MLIRContext *context) {
  using spirv::Capability;
  SmallVector<Capability> capabilities = {Capability::Shader};
  for (auto [isPresent, capability] : std::initializer_list<std::pair<bool, Capability>>{
           {features.int8, Capability::Int8},
           {features.int16, Capability::Int16},
           {features.int64, Capability::Int64},
           {features.float16, Capability::Float16},
           {features.float64, Capability::Float64},
           {features.integerDotProduct, Capability::DotProduct},
           {features.integerDotProduct, Capability::DotProductInputAll},
           {features.integerDotProduct, Capability::DotProductInput4x8BitPacked},
           {features.preservedWidths != 0, Capability::SignedZeroInfNanPreserve}})
    if (isPresent)
      capabilities.push_back(capability);
  auto triple = spirv::VerCapExtAttr::get(spirv::Version::V_1_6, capabilities,
                                          {spirv::Extension::SPV_KHR_storage_buffer_storage_class,
                                           spirv::Extension::SPV_KHR_integer_dot_product},
                                          context);
  return spirv::TargetEnvAttr::get(triple, spirv::getDefaultResourceLimits(context));
}

llvm::Expected<Binary> assembleShader(ArrayRef<const Kernel *> kernels,
                                      const DeviceFeatures &features) {
  MLIRContext *context = kernels.front()->entry->getContext();
  ShaderBuilder builder(context);
  OwningOpRef<spirv::ModuleOp> module =
      spirv::ModuleOp::create(builder, spirv::AddressingModel::Logical, spirv::MemoryModel::GLSL450,
                              targetOf(features, context).getTripleAttr());
  builder.setInsertionPointToEnd(module->getBody());
  size_t stagedWords = 1;
  for (const Kernel *kernel : kernels)
    stagedWords = std::max(stagedWords, kernel->stagedWords);
  Type word = builder.getI32Type();
  auto buffer = spirv::GlobalVariableOp::create(builder, builder.bufferType(), bufferName, 0, 0);
  auto stage = spirv::GlobalVariableOp::create(
      builder, TypeAttr::get(stageType(stagedWords, context)), builder.getStringAttr(stageName));
  auto invocation = spirv::GlobalVariableOp::create(
      builder, spirv::PointerType::get(VectorType::get(3, word), spirv::StorageClass::Input),
      "lockstep_invocation", spirv::BuiltIn::GlobalInvocationId);

  // The kernels' ops are only borrowed.
  SmallVector<std::pair<Operation *, Block *>> homes;
  llvm::scope_exit giveBack([&] {
    for (auto [op, home] : homes)
      op->moveBefore(home, home->end());
  });
  for (auto [number, kernel] : llvm::enumerate(kernels)) {
    renameSymbols(*kernel->module, number);
    Value(kernel->stage).setType(stage.getType());
    Block *home = kernel->entry->getBlock();
    for (Operation &op : llvm::make_early_inc_range(*home)) {
      homes.emplace_back(&op, home);
      op.moveBefore(module->getBody(), module->getBody()->end());
    }
  }
  spirv::FuncOp main = buildMain(builder, kernels, buffer, stage, invocation);
  declareEntryPoint(builder, *module, main, features);

  FirstError error(context);
  Binary binary;
  if (failed(spirv::serialize(*module, binary, {.emitSymbolName = false})))
    return llvm::createStringError("MLIR cannot serialize the shader: " + error.message);
  return binary;
}

} // namespace lockstep
