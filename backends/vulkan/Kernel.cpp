#include "backends/vulkan/Kernel.h"

#include "backends/Inspect.h"
#include "reference/Values.h"

#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"

using namespace mlir;

namespace lockstep {
namespace {

constexpr StringLiteral inputName = "lockstep_input";
constexpr StringLiteral outputName = "lockstep_output";
constexpr StringLiteral invocationName = "lockstep_invocation";

/// Moves values from or to one row of a buffer of 32-bit words, two words to a scalar.
class RowAccess {
public:
  RowAccess(ImplicitLocOpBuilder &builder, spirv::GlobalVariableOp buffer, Value row,
            size_t scalars)
      : builder(builder), word(builder.getI32Type()),
        base(spirv::AddressOfOp::create(builder, buffer)), zero(constant(0)),
        start(spirv::IMulOp::create(builder, row, constant(2 * scalars))) {}

  /// `at` is the position of the value's first scalar in the row.
  Value load(Type type, size_t at) {
    size_t count = Layout::memberCount(type);
    if (count == 0)
      return loadScalar(type, at);
    SmallVector<Value> members;
    for (size_t i = 0; i < count; ++i) {
      Member member = layout.memberOf(type, i);
      members.push_back(load(member.type, at + member.offset));
    }
    return spirv::CompositeConstructOp::create(builder, type, members);
  }

  void store(Value value, size_t at) {
    size_t count = Layout::memberCount(value.getType());
    if (count == 0)
      return storeScalar(value, at);
    for (size_t i = 0; i < count; ++i)
      store(memberOf(value, int32_t(i)), at + layout.memberOf(value.getType(), i).offset);
  }

private:
  Value constant(size_t value) {
    return spirv::ConstantOp::create(builder, word, builder.getI32IntegerAttr(int32_t(value)));
  }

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

  Value pointerTo(size_t offset) {
    Value index = offset ? spirv::IAddOp::create(builder, start, constant(offset)) : start;
    return spirv::AccessChainOp::create(builder, base, ValueRange{zero, index});
  }

  Value reinterpret(Value value, Type type) {
    return value.getType() == type ? value : spirv::BitcastOp::create(builder, type, value);
  }

  Value loadScalar(Type type, size_t at) {
    unsigned width = type.getIntOrFloatBitWidth();
    Value bits = spirv::LoadOp::create(builder, pointerTo(2 * at));
    if (width == 1)
      return spirv::INotEqualOp::create(builder, bits, zero);
    if (width == 64)
      bits = spirv::CompositeConstructOp::create(
          builder, VectorType::get(2, word),
          ValueRange{bits, spirv::LoadOp::create(builder, pointerTo(2 * at + 1))});
    else if (width < 32)
      bits = spirv::UConvertOp::create(builder, builder.getIntegerType(width), bits);
    return reinterpret(bits, type);
  }

  void storeScalar(Value value, size_t at) {
    unsigned width = value.getType().getIntOrFloatBitWidth();
    if (width == 1) {
      value = spirv::SelectOp::create(builder, value, constant(1), zero);
    } else if (width == 64) {
      value = reinterpret(value, VectorType::get(2, word));
      spirv::StoreOp::create(builder, pointerTo(2 * at + 1), memberOf(value, 1));
      value = memberOf(value, 0);
    } else if (width < 32) {
      value = spirv::UConvertOp::create(builder, word,
                                        reinterpret(value, builder.getIntegerType(width)));
    }
    spirv::StoreOp::create(builder, pointerTo(2 * at), reinterpret(value, word));
  }

  ImplicitLocOpBuilder &builder;
  Layout layout{32};
  Type word;
  Value base;
  Value zero;
  Value start;
};

/// Whether a value of `type` holds the bits of one of `source`. Our own lowering, which finishes
/// narrow integers, keeps them in the low bits of a word.
bool carries(Type type, Type source, const Layout &layout) {
  if (!isa<spirv::SPIRVType>(type) || isa<spirv::PointerType>(type) || !layout.supports(type) ||
      layout.sizeOf(type) != layout.sizeOf(source))
    return false;
  Scalar held = layout.scalarOf(type);
  Scalar wanted = layout.scalarOf(source);
  return held.width == wanted.width || (held.width > wanted.width && !held.isFloat());
}

void forbidContraction(spirv::ModuleOp module) {
  module.walk([](Operation *op) {
    if (isa<spirv::FAddOp, spirv::FSubOp, spirv::FMulOp, spirv::FDivOp, spirv::FRemOp,
            spirv::FModOp, spirv::FNegateOp, spirv::DotOp, spirv::VectorTimesScalarOp,
            spirv::MatrixTimesScalarOp, spirv::MatrixTimesVectorOp, spirv::VectorTimesMatrixOp,
            spirv::MatrixTimesMatrixOp>(op))
      op->setDiscardableAttr("no_contraction", UnitAttr::get(op->getContext()));
  });
}

void declareEntryPoint(ImplicitLocOpBuilder &builder, spirv::ModuleOp module, spirv::FuncOp main,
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

llvm::Expected<OwningOpRef<spirv::ModuleOp>> buildKernel(FunctionOpInterface function,
                                                         const Signature &signature,
                                                         const DeviceFeatures &features) {
  Layout layout = signature.layout();
  SmallVector<Operation *, 1> returns = returnsOf(function);
  for (auto [argument, type] : llvm::zip(function.getArguments(), signature.arguments))
    if (!argument.use_empty() && !carries(argument.getType(), type, layout))
      return llvm::createStringError("a shader cannot take an argument of type " + toText(type));
  for (auto [result, type] : llvm::zip(function.getResultTypes(), signature.results))
    if (!carries(result, type, layout))
      return llvm::createStringError("a shader cannot give a result of type " + toText(type));

  ImplicitLocOpBuilder builder(UnknownLoc::get(function.getContext()), function.getContext());
  OwningOpRef<spirv::ModuleOp> module =
      spirv::ModuleOp::create(builder, spirv::AddressingModel::Logical, spirv::MemoryModel::GLSL450,
                              targetOf(features, builder.getContext()).getTripleAttr());
  builder.setInsertionPointToEnd(module->getBody());
  Type word = builder.getI32Type();
  Type buffer = spirv::PointerType::get(
      spirv::StructType::get({spirv::RuntimeArrayType::get(word, 4)}, {0}, {},
                             {{spirv::Decoration::Block, builder.getUnitAttr()}}),
      spirv::StorageClass::StorageBuffer);
  auto input = spirv::GlobalVariableOp::create(builder, buffer, inputName, 0, 0);
  auto output = spirv::GlobalVariableOp::create(builder, buffer, outputName, 0, 1);
  auto invocation = spirv::GlobalVariableOp::create(
      builder, spirv::PointerType::get(VectorType::get(3, word), spirv::StorageClass::Input),
      invocationName, spirv::BuiltIn::GlobalInvocationId);
  for (Operation &sibling : llvm::make_early_inc_range(*function->getBlock()))
    if (&sibling != function && isa<spirv::FuncOp, spirv::GlobalVariableOp>(sibling))
      sibling.moveBefore(module->getBody(), module->getBody()->end());

  auto main = spirv::FuncOp::create(builder, "main", builder.getFunctionType({}, {}));
  main.getBody().takeBody(function.getFunctionBody());
  Block &entry = main.front();
  builder.setInsertionPointToStart(&entry);
  Value id = spirv::LoadOp::create(builder, spirv::AddressOfOp::create(builder, invocation));
  Value row = spirv::CompositeExtractOp::create(builder, id, ArrayRef<int32_t>{0});
  RowAccess in(builder, input, row, layout.sizeOf(signature.arguments));
  RowAccess out(builder, output, row, layout.sizeOf(signature.results));
  size_t at = 0;
  for (auto [argument, type] : llvm::zip(entry.getArguments(), signature.arguments)) {
    if (!argument.use_empty())
      argument.replaceAllUsesWith(in.load(argument.getType(), at));
    at += layout.sizeOf(type);
  }
  entry.eraseArguments(0, entry.getNumArguments());
  for (Operation *exit : returns) {
    builder.setInsertionPoint(exit);
    at = 0;
    for (Value result : exit->getOperands()) {
      out.store(result, at);
      at += layout.sizeOf(result.getType());
    }
    spirv::ReturnOp::create(builder);
    exit->erase();
  }
  for (Operation &op : llvm::make_early_inc_range(llvm::reverse(entry)))
    if (isa<spirv::CompositeInsertOp, spirv::UndefOp>(op) && op.use_empty())
      op.erase();

  forbidContraction(*module);
  declareEntryPoint(builder, *module, main, features);
  return module;
}

} // namespace lockstep
