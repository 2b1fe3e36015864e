#include "backends/vulkan/Kernel.h"

#include "backends/Inspect.h"
#include "backends/vulkan/ShaderBuilder.h"
#include "reference/Values.h"

using namespace mlir;

namespace lockstep {
namespace {

/// Moves values from or to consecutive words of the stage.
class StageAccess {
public:
  StageAccess(ShaderBuilder &builder, Value stage, size_t start)
      : builder(builder), word(builder.getI32Type()), stage(stage), next(start) {}

  Value load(Type type) {
    size_t count = Layout::memberCount(type);
    if (count == 0)
      return loadScalar(type);
    SmallVector<Value> members;
    for (size_t i = 0; i < count; ++i)
      members.push_back(load(Layout(32).memberOf(type, i).type));
    return spirv::CompositeConstructOp::create(builder, type, members);
  }

  void store(Value value) {
    size_t count = Layout::memberCount(value.getType());
    if (count == 0)
      return storeScalar(value);
    for (size_t i = 0; i < count; ++i)
      store(memberOf(value, int32_t(i)));
  }

private:
  /// Looks through insertions, which keeps the struct of a function's results out of the shader.
  Value memberOf(Value composite, int32_t index) {
    while (auto insert = composite.getDefiningOp<spirv::CompositeInsertOp>()) {
      if (insert.getIndices().size() != 1 || !Layout::isStruct(composite.getType()))
        break;
      if (cast<IntegerAttr>(insert.getIndices()[0]).getInt() == index)
        return insert.getObject();
      composite = insert.getComposite();
    }
    return spirv::CompositeExtractOp::create(builder, composite, ArrayRef(index));
  }

  Value nextPointer() { return spirv::AccessChainOp::create(builder, stage, builder.word(next++)); }

  Value reinterpret(Value value, Type type) {
    return value.getType() == type ? value : spirv::BitcastOp::create(builder, type, value);
  }

  Value loadScalar(Type type) {
    unsigned width = type.getIntOrFloatBitWidth();
    if (width == 64)
      return reinterpret(load(VectorType::get(2, word)), type);
    Value bits = spirv::LoadOp::create(builder, nextPointer());
    if (width == 1)
      return spirv::INotEqualOp::create(builder, bits, builder.word(0));
    if (width < 32)
      bits = spirv::UConvertOp::create(builder, builder.getIntegerType(width), bits);
    return reinterpret(bits, type);
  }

  void storeScalar(Value value) {
    unsigned width = value.getType().getIntOrFloatBitWidth();
    if (width == 64)
      return store(reinterpret(value, VectorType::get(2, word)));
    if (width == 1)
      value = spirv::SelectOp::create(builder, value, builder.word(1), builder.word(0));
    else if (width < 32)
      value = spirv::UConvertOp::create(builder, word,
                                        reinterpret(value, builder.getIntegerType(width)));
    value = reinterpret(value, word);
    spirv::StoreOp::create(builder, nextPointer(), value);
  }

  ShaderBuilder &builder;
  Type word;
  Value stage;
  size_t next;
};

/// Whether a value of `type` holds the bits of one of `source`. Our own lowering, which finishes
/// narrow integers, keeps them in the low bits of a word.
bool carries(Type type, Type source, const Layout &layout) {
  if (!isa<spirv::SPIRVType>(type) || isa<spirv::PointerType>(type) || !layout.supports(type) ||
      layout.sizeOf(type) != layout.sizeOf(source) ||
      wordsOf(type, layout) != wordsOf(source, layout))
    return false;
  Scalar held = layout.scalarOf(type);
  Scalar wanted = layout.scalarOf(source);
  return held.width == wanted.width || (held.width > wanted.width && !held.isFloat());
}

/// Replaces the arguments of a block that has one predecessor by what that passes.
void dropArguments(Block &block) {
  if (block.getNumArguments() == 0 || !block.hasOneUse())
    return;
  BlockOperand &edge = *block.use_begin();
  SuccessorOperands passed =
      cast<BranchOpInterface>(edge.getOwner()).getSuccessorOperands(edge.getOperandNumber());
  for (BlockArgument argument : block.getArguments())
    argument.replaceAllUsesWith(passed[argument.getArgNumber()]);
  passed.erase(0, block.getNumArguments());
  block.eraseArguments(0, block.getNumArguments());
}

/// Forbids contraction, and gives the number of ops. Also steers clear of two faults of MLIR's
/// serializer, which crashes on an empty construct and gives no id to the arguments of a loop's
/// merge block.
size_t tidy(ModuleOp module) {
  size_t ops = 0;
  module.walk([&](Operation *op) {
    ++ops;
    if (isa<spirv::FAddOp, spirv::FSubOp, spirv::FMulOp, spirv::FDivOp, spirv::FRemOp,
            spirv::FModOp, spirv::FNegateOp, spirv::DotOp, spirv::VectorTimesScalarOp,
            spirv::MatrixTimesScalarOp, spirv::MatrixTimesVectorOp, spirv::VectorTimesMatrixOp,
            spirv::MatrixTimesMatrixOp>(op))
      op->setDiscardableAttr("no_contraction", UnitAttr::get(op->getContext()));
    else if (isa<spirv::SelectionOp, spirv::LoopOp>(op) && op->getRegion(0).empty() &&
             op->use_empty())
      op->erase();
    else if (isa<spirv::LoopOp>(op) && !op->getRegion(0).empty())
      dropArguments(op->getRegion(0).back());
  });
  return ops;
}

} // namespace

Type stageType(size_t words, MLIRContext *context) {
  return spirv::PointerType::get(spirv::ArrayType::get(IntegerType::get(context, 32), words),
                                 spirv::StorageClass::Private);
}

llvm::Expected<Kernel> buildKernel(FunctionOpInterface function, const Signature &staged) {
  Layout layout = staged.layout();
  SmallVector<Operation *, 1> returns = returnsOf(function);
  for (auto [argument, type] : llvm::zip(function.getArguments(), staged.arguments))
    if (!argument.use_empty() && !carries(argument.getType(), type, layout))
      return llvm::createStringError("a shader cannot take an argument of type " + toText(type));
  for (auto [result, type] : llvm::zip(function.getResultTypes(), staged.results))
    if (!carries(result, type, layout))
      return llvm::createStringError("a shader cannot give a result of type " + toText(type));

  ShaderBuilder builder(function.getContext());
  Kernel kernel = {
      .module = ModuleOp::create(builder.getLoc()),
      .stagedWords = std::max(wordsOf(staged.arguments, layout), wordsOf(staged.results, layout))};
  Block *scope = kernel.module->getBody();
  for (Operation &sibling : llvm::make_early_inc_range(*function->getBlock()))
    if (&sibling != function && isa<spirv::FuncOp, spirv::GlobalVariableOp>(sibling))
      sibling.moveBefore(scope, scope->end());
  builder.setInsertionPointToEnd(scope);
  kernel.entry = spirv::FuncOp::create(builder, function.getName(),
                                       builder.getFunctionType(builder.getI32Type(), {}));
  kernel.entry.getBody().takeBody(function.getFunctionBody());

  Block &entry = kernel.entry.front();
  builder.setInsertionPointToStart(&entry);
  kernel.stage = spirv::AddressOfOp::create(
      builder, stageType(std::max<size_t>(kernel.stagedWords, 1), builder.getContext()), stageName);
  size_t at = 0;
  for (auto [argument, type] : llvm::zip(entry.getArguments(), staged.arguments)) {
    if (!argument.use_empty())
      argument.replaceAllUsesWith(StageAccess(builder, kernel.stage, at).load(argument.getType()));
    at += wordsOf(type, layout);
  }
  if (size_t count = staged.arguments.size(); entry.getNumArguments() > count)
    entry.getArgument(count).replaceAllUsesWith(
        spirv::AddressOfOp::create(builder, builder.bufferType(), bufferName));
  else
    entry.addArgument(builder.getI32Type(), builder.getLoc());
  entry.eraseArguments(0, entry.getNumArguments() - 1);
  for (Operation *exit : returns) {
    builder.setInsertionPoint(exit);
    StageAccess out(builder, kernel.stage, 0);
    for (Value result : exit->getOperands())
      out.store(result);
    spirv::ReturnOp::create(builder);
    exit->erase();
  }
  for (Operation &op : llvm::make_early_inc_range(llvm::reverse(entry)))
    if (isa<spirv::CompositeInsertOp, spirv::UndefOp>(op) && op.use_empty())
      op.erase();
  for (auto global : scope->getOps<spirv::GlobalVariableOp>())
    kernel.hasInterface |= global.storageClass() != spirv::StorageClass::Private;
  kernel.ops = tidy(*kernel.module);
  return kernel;
}

} // namespace lockstep
