// Turns each function of `tosa` ops into a `spirv.ARM.Graph` in a `spirv.module` of its own.
#include "lowerings/Passes.h"
#include "lowerings/common/Resources.h"
#include "lowerings/spirv_tosa/Conversions.h"
#include "lowerings/spirv_tosa/Enums.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/Verifier.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace lockstep {
namespace spirv_tosa {
namespace {

using spirv::Capability;
using spirv::Extension;

spirv::TargetEnvAttr defaultTarget(MLIRContext *context) {
  auto triple = spirv::VerCapExtAttr::get(
      spirv::Version::V_1_5,
      {Capability::Shader, Capability::VulkanMemoryModel, Capability::Int8, Capability::Int16,
       Capability::Int64, Capability::Float16, Capability::BFloat16TypeKHR, Capability::TensorsARM,
       Capability::GraphARM},
      {Extension::SPV_ARM_tensors, Extension::SPV_ARM_graph, Extension::SPV_KHR_bfloat16,
       Extension::SPV_KHR_vulkan_memory_model},
      context);
  return spirv::TargetEnvAttr::get(triple, spirv::getDefaultResourceLimits(context));
}

/// The type that holds TOSA's `element`; null for one that TOSA lacks. That includes i64, which a
/// graph would take for i48.
Type convertElement(Type element) {
  for (auto [from, to] : {std::pair(1, 1), {4, 8}, {8, 8}, {16, 16}, {32, 32}, {48, 64}})
    if (element.isSignlessInteger(from))
      return IntegerType::get(element.getContext(), to);
  return isa<Float16Type, BFloat16Type, Float32Type, Float8E4M3FNType, Float8E5M2Type>(element)
             ? element
             : Type();
}

/// MLIR 22 has no capability for fp8.
Capability capabilityFor(Type element) {
  return element.isInteger(8)    ? Capability::Int8
         : element.isInteger(16) ? Capability::Int16
         : element.isInteger(64) ? Capability::Int64
         : element.isF16()       ? Capability::Float16
         : element.isBF16()      ? Capability::BFloat16TypeKHR
                                 : Capability::GraphARM;
}

/// As i8, an i4 tensor would be valid for ops that TOSA does not define on it.
bool takesI4(OpOperand &operand) {
  return isa<tosa::Conv2DOp, tosa::Conv3DOp, tosa::DepthwiseConv2DOp, tosa::TransposeConv2DOp>(
             operand.getOwner()) &&
         llvm::is_contained({1U, 4U}, operand.getOperandNumber());
}

bool hasI4(Value value) { return getElementTypeOrSelf(value).isInteger(4); }

class GraphBuilder {
public:
  GraphBuilder(const CounterpartPass::Counterparts &names, spirv::TargetEnvAttr target)
      : builder(target.getContext()), names(names), target(target) {}

  LogicalResult build(func::FuncOp function, spirv::ModuleOp module) {
    if (target.getVersion() < spirv::Version::V_1_5 || !target.allows(Capability::GraphARM) ||
        !target.allows(Extension::SPV_ARM_graph) || !target.allows(Extension::SPV_ARM_tensors))
      return decline(function,
                     "its target needs SPIR-V 1.5, GraphARM, SPV_ARM_graph and SPV_ARM_tensors");
    if (!function.getBody().hasOneBlock())
      return decline(function, "a graph has one block");
    builder.setInsertionPointToEnd(module.getBody());
    auto graph = spirv::GraphARMOp::create(builder, function.getLoc(), function.getName(),
                                           GraphType::get(builder.getContext(), {}, {}), {},
                                           /*entry_point=*/function.isPublic());
    Block *body = builder.createBlock(&graph.getBody());
    for (BlockArgument argument : function.getArguments()) {
      Type type =
          convertType(argument.getType(), argument.use_empty() ? function : *argument.user_begin());
      if (!type)
        return failure();
      values.map(argument, body->addArgument(type, argument.getLoc()));
    }
    for (Operation &op : function.front())
      if (failed(convert(&op)))
        return failure();
    graph.setType(GraphType::get(builder.getContext(), body->getArgumentTypes(),
                                 body->back().getOperandTypes()));
    graph.setAllArgAttrs(bind(function.getArgAttrsAttr(), function.getNumArguments()));
    graph.setAllResultAttrs(bind(function.getResAttrsAttr(), function.getNumResults()));
    return verify(module);
  }

private:
  /// Gives each argument or result the next binding of descriptor set 0.
  SmallVector<DictionaryAttr> bind(ArrayAttr attributes, size_t count) {
    MLIRContext *context = builder.getContext();
    return llvm::map_to_vector(portableAttributes(attributes, count), [&](NamedAttrList list) {
      list.set(spirv::getInterfaceVarABIAttrName(),
               spirv::getInterfaceVarABIAttr(0, bindings++, std::nullopt, context));
      return list.getDictionary(context);
    });
  }

  /// Null, having declined `op`, if a graph cannot hold `type`.
  spirv::TensorArmType convertType(Type type, Operation *op) {
    auto refuse = [&](const Twine &reason) {
      (void)decline(op, reason);
      return spirv::TensorArmType();
    };
    auto tensor = dyn_cast<RankedTensorType>(type);
    Type element = tensor ? convertElement(tensor.getElementType()) : Type();
    if (!element || tensor.getEncoding() || llvm::is_contained(tensor.getShape(), 0))
      return refuse(llvm::formatv("unsupported type {0}", type));
    if (!target.allows(capabilityFor(element)))
      return refuse("the target lacks " + stringifyEnum(capabilityFor(element)));
    SmallVector<int64_t, 6> shape(tensor.getShape());
    if (!tensor.hasStaticShape())
      llvm::fill(shape, ShapedType::kDynamic);
    if (shape.empty())
      shape = {1};
    return spirv::TensorArmType::get(shape, element);
  }

  LogicalResult convert(Operation *op) {
    auto name = names.find(op->getName());
    if (name != names.end())
      return convertOperator(op, name->second);
    if (isa<func::ReturnOp>(op)) {
      if (llvm::any_of(op->getOperandTypes(), llvm::IsaPred<tosa::shapeType>))
        return decline(op, "a graph returns only tensors");
      spirv::GraphOutputsARMOp::create(
          builder, op->getLoc(),
          llvm::map_to_vector(op->getOperands(), [&](Value each) { return values.lookup(each); }));
    } else if (isa<tosa::IdentityOp, tensor::CastOp>(op)) {
      values.map(op->getResult(0), values.lookup(op->getOperand(0)));
    } else if (!isa<tosa::ConstShapeOp>(op)) {
      return convertConstant(op);
    }
    return success();
  }

  LogicalResult convertConstant(Operation *op) {
    ElementsAttr elements;
    if (!matchPattern(op, m_Constant(&elements)))
      return decline(op, "the instruction set has no such op");
    auto dense = dyn_cast<DenseElementsAttr>(inlineResource(elements));
    if (!dense || dense.getType() != op->getResult(0).getType())
      return decline(op, "its elements are not at hand");
    spirv::TensorArmType type = convertType(dense.getType(), op);
    if (type)
      values.map(op->getResult(0),
                 spirv::ConstantOp::create(builder, op->getLoc(), type, retype(dense, type)));
    return success(type != nullptr);
  }

  LogicalResult convertOperator(Operation *op, OperationName name) {
    OperationState state(op->getLoc(), name);
    for (OpOperand &operand : op->getOpOperands()) {
      if (hasI4(operand.get()) && !takesI4(operand))
        return decline(op, "only a weight may be i4");
      if (!state.operands.emplace_back(isa<tosa::shapeType>(operand.get().getType())
                                           ? convertShape(operand)
                                           : values.lookup(operand.get())))
        return failure();
    }
    for (Value result : op->getResults()) {
      if (hasI4(result))
        return decline(op, "only a weight may be i4");
      if (!state.types.emplace_back(convertType(result.getType(), op)))
        return failure();
    }
    if (op->getNumResults() > 1) {
      // The halves have one shape, which the type of only one may show.
      Type half = state.types[!cast<ShapedType>(state.types[0]).hasStaticShape()];
      state.types = {spirv::StructType::get({half, half})};
    }
    for (StringAttr key : name.getAttributeNames()) {
      Attribute value = convertAttribute(key, op->getInherentAttr(key).value_or(nullptr));
      if (!value)
        return decline(op, "the instruction set cannot hold its " + key.strref());
      state.addAttribute(key, value);
    }
    Value whole = builder.create(state)->getResult(0);
    for (auto [index, result] : llvm::enumerate(op->getResults()))
      values.map(result, op->getNumResults() == 1
                             ? whole
                             : spirv::CompositeExtractOp::create(builder, op->getLoc(), whole,
                                                                 {int32_t(index)}));
    return success();
  }

  /// Null, having declined the op, unless the sizes are known.
  Value convertShape(OpOperand &operand) {
    Operation *op = operand.getOwner();
    auto refuse = [&](const char *reason) {
      (void)decline(op, reason);
      return Value();
    };
    auto constant = operand.get().getDefiningOp<tosa::ConstShapeOp>();
    if (!constant)
      return refuse("a shape operand is not a constant");
    SmallVector<int64_t> sizes(constant.getValues().getValues<int64_t>());
    sizes.resize(cast<tosa::shapeType>(constant.getType()).getRank());
    // A tensor of rank 0 has become [1].
    if (sizes.empty())
      sizes = {1};
    if (!isa<tosa::ResizeOp>(op)) {
      for (auto [axis, size] : llvm::enumerate(sizes))
        if (size == -1)
          size = impliedSize(operand, sizes, axis);
      if (*llvm::min_element(sizes) < 0)
        return refuse("a size is negative or left open");
    }
    if (!llvm::all_of(sizes, llvm::isInt<32>))
      return refuse("a size does not fit i32");
    auto type = spirv::TensorArmType::get(int64_t(sizes.size()), builder.getI32Type());
    return spirv::ConstantOp::create(
        builder, constant.getLoc(), type,
        DenseElementsAttr::get(type, ArrayRef<int32_t>(llvm::to_vector_of<int32_t>(sizes))));
  }

  /// What MLIR's -1 stands for, which TOSA does not have; negative if the types do not say.
  static int64_t impliedSize(OpOperand &operand, ArrayRef<int64_t> sizes, size_t axis) {
    Operation *op = operand.getOwner();
    auto input = cast<ShapedType>(op->getOperand(0).getType());
    auto output = dyn_cast<RankedTensorType>(op->getResult(0).getType());
    bool isSliceSize = isa<tosa::SliceOp>(op) && operand.getOperandNumber() == 2;
    if (!output || !input.hasRank() || isa<tosa::PadOp>(op))
      return -1;
    if (isa<tosa::TileOp>(op))
      return input.getDimSize(axis) < 1 || output.isDynamicDim(axis)
                 ? -1
                 : output.getDimSize(axis) / input.getDimSize(axis);
    if (!isa<tosa::ReshapeOp>(op))
      return isSliceSize ? output.getDimSize(axis) : -1;
    int64_t others = -llvm::product_of(sizes);
    return output.isDynamicDim(axis) && input.hasStaticShape() && others > 0
               ? input.getNumElements() / others
               : output.getDimSize(axis);
  }

  /// Null if `value` has no counterpart. An absent one has its default.
  Attribute convertAttribute(StringRef key, Attribute value) {
    auto number = [&](auto choice) { return builder.getI32IntegerAttr(int32_t(choice)); };
    if (key == "nan_mode") {
      auto mode = cast_if_present<tosa::NanPropagationModeAttr>(value);
      bool ignores = mode && mode.getValue() == tosa::NanPropagationMode::IGNORE;
      return number(ignores ? NaNMode::Ignore : NaNMode::Propagate);
    }
    if (!value)
      return builder.getBoolAttr(false);
    if (auto mode = dyn_cast<tosa::ResizeModeAttr>(value))
      return number(mode.getValue() == tosa::ResizeMode::BILINEAR ? ResizeMode::Bilinear
                                                                  : ResizeMode::NearestNeighbor);
    if (auto mode = dyn_cast<tosa::RoundingModeAttr>(value))
      return number(mode.getValue() == tosa::RoundingMode::SINGLE_ROUND ? RoundingMode::SingleRound
                    : mode.getValue() == tosa::RoundingMode::DOUBLE_ROUND
                        ? RoundingMode::DoubleRound
                        : RoundingMode::InexactRound);
    if (auto accumulator = dyn_cast<TypeAttr>(value)) {
      Type type = accumulator.getValue();
      return type.isInteger(32)   ? number(AccType::INT32)
             : type.isInteger(48) ? number(AccType::INT48)
             : type.isF16()       ? number(AccType::FP16)
             : type.isF32()       ? number(AccType::FP32)
                                  : nullptr;
    }
    if (auto list = dyn_cast<DenseI64ArrayAttr>(value))
      return llvm::all_of(list.asArrayRef(), llvm::isInt<32>)
                 ? builder.getDenseI32ArrayAttr(llvm::to_vector_of<int32_t>(list.asArrayRef()))
                 : nullptr;
    return value;
  }

  OpBuilder builder;
  const CounterpartPass::Counterparts &names;
  spirv::TargetEnv target;
  IRMapping values;
  unsigned bindings = 0;
};

class TosaToSPIRVPass : public PassWrapper<TosaToSPIRVPass, CounterpartPass> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TosaToSPIRVPass)

  StringRef getName() const override { return "LockstepTosaToSPIRV"; }
  StringRef getArgument() const override { return "lockstep-tosa-to-spirv"; }
  StringRef getDescription() const override {
    return "Convert TOSA 1.0 to graphs of SPIR-V's TOSA instruction set";
  }

  /// Changes nothing unless everything can be converted.
  void runOnOperation() override {
    std::vector<std::pair<Operation *, OwningOpRef<spirv::ModuleOp>>> converted;
    Operation *leftOver = nullptr;
    WalkResult walk = getOperation().walk<WalkOrder::PreOrder>([&](Operation *op) -> WalkResult {
      auto function = dyn_cast<func::FuncOp>(op);
      if (!function || function.isExternal()) {
        if (!leftOver && isa_and_nonnull<tosa::TosaDialect>(op->getDialect()))
          leftOver = op;
        return WalkResult::advance();
      }
      OpBuilder builder(&getContext());
      auto module = spirv::ModuleOp::create(builder, op->getLoc(), spirv::AddressingModel::Logical,
                                            spirv::MemoryModel::Vulkan);
      converted.emplace_back(op, module);
      spirv::TargetEnvAttr target = spirv::lookupTargetEnv(op);
      target = target ? target : defaultTarget(&getContext());
      module->setAttr(spirv::getTargetEnvAttrName(), target);
      return failed(GraphBuilder(spirvNames, target).build(function, module))
                 ? WalkResult::interrupt()
                 : WalkResult::skip();
    });
    if (walk.wasInterrupted() ||
        (leftOver && failed(decline(leftOver, "the instruction set has no such op"))))
      return signalPassFailure();
    for (auto &[function, module] : converted) {
      OpBuilder(function).insert(module.release());
      function->erase();
    }
  }
};

} // namespace
} // namespace spirv_tosa

std::unique_ptr<Pass> createTosaToSPIRVPass() {
  return std::make_unique<spirv_tosa::TosaToSPIRVPass>();
}

} // namespace lockstep
