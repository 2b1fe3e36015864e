// Turns each `spirv.ARM.Graph` back into a function of `tosa` ops.
#include "lowerings/Passes.h"
#include "lowerings/spirv_tosa/Conversions.h"
#include "lowerings/spirv_tosa/Enums.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;

namespace lockstep {
namespace spirv_tosa {
namespace {

/// The builtin tensor for a `!spirv.arm.tensor`, whose i64 is TOSA's i48.
TensorType convertType(Type type) {
  auto tensor = cast<spirv::TensorArmType>(type);
  Type element = tensor.getElementType();
  if (element.isSignlessInteger(64))
    element = IntegerType::get(type.getContext(), 48);
  if (!tensor.hasRank())
    return UnrankedTensorType::get(element);
  return RankedTensorType::get(tensor.getShape(), element);
}

/// Whether `tosa` has a `!tosa.shape` in the place of this operand of its op `name`.
bool isShape(StringRef name, size_t position) {
  return name == "tosa.pad"
             ? position == 1
             : position > 0 &&
                   llvm::is_contained({"tosa.reshape", "tosa.slice", "tosa.tile", "tosa.resize"},
                                      name);
}

class FunctionWriter {
public:
  FunctionWriter(const CounterpartPass::Counterparts &names, MLIRContext *context)
      : builder(context), names(names) {}

  OwningOpRef<func::FuncOp> build(spirv::GraphARMOp graph) {
    if (graph.isExternal() || !graph.getBody().hasOneBlock()) {
      (void)decline(graph, "it does not have one block");
      return nullptr;
    }
    OwningOpRef<func::FuncOp> function =
        func::FuncOp::create(graph.getLoc(), graph.getName(),
                             builder.getFunctionType(convertTypes(graph.getArgumentTypes()),
                                                     convertTypes(graph.getResultTypes())));
    function->setAllArgAttrs(attributesOf(graph.getArgAttrsAttr(), graph.getNumArguments()));
    function->setAllResultAttrs(attributesOf(graph.getResAttrsAttr(), graph.getNumResults()));
    builder.setInsertionPointToEnd(function->addEntryBlock());
    for (auto [from, to] : llvm::zip(graph.getArguments(), function->getArguments())) {
      to.setLoc(from.getLoc());
      values[from] = {to};
    }
    for (Operation &op : graph.front())
      if (failed(convert(&op)))
        return nullptr;
    // Those that were shapes.
    for (auto constant : llvm::make_early_inc_range(function->getOps<tosa::ConstOp>()))
      if (constant->use_empty())
        constant.erase();
    return succeeded(verify(*function)) ? std::move(function) : nullptr;
  }

private:
  static SmallVector<Type> convertTypes(TypeRange types) {
    return llvm::map_to_vector(types, [](Type each) -> Type { return convertType(each); });
  }

  SmallVector<DictionaryAttr> attributesOf(ArrayAttr all, size_t count) {
    return llvm::map_to_vector(portableAttributes(all, count), [&](const NamedAttrList &list) {
      return list.getDictionary(builder.getContext());
    });
  }

  Value shapeOf(Location location, ArrayRef<int64_t> sizes) {
    Type type = builder.getType<tosa::shapeType>(int(sizes.size()));
    return tosa::ConstShapeOp::create(builder, location, type, builder.getIndexTensorAttr(sizes));
  }

  Value tensorFor(Value value) const { return values.at(value).front(); }

  LogicalResult convert(Operation *op) {
    auto name = names.find(op->getName());
    if (name != names.end())
      return convertOperator(op, name->second);
    if (auto constant = dyn_cast<spirv::ConstantOp>(op)) {
      auto dense = dyn_cast<DenseElementsAttr>(constant.getValue());
      if (!dense || !isa<spirv::TensorArmType>(constant.getType()))
        return decline(op, "it is no dense tensor");
      TensorType type = convertType(constant.getType());
      dense = retype(dense, type);
      if (!dense)
        return decline(op, "a value does not fit i48");
      values[constant] = {tosa::ConstOp::create(builder, op->getLoc(), type, dense)};
    } else if (auto part = dyn_cast<spirv::CompositeExtractOp>(op);
               part && isa<spirv::TensorArmType>(part.getType())) {
      Value half = values.at(part.getComposite())[cast<IntegerAttr>(part.getIndices()[0]).getInt()];
      values[part] = {half};
    } else if (isa<spirv::GraphOutputsARMOp>(op)) {
      func::ReturnOp::create(
          builder, op->getLoc(),
          llvm::map_to_vector(op->getOperands(), [&](Value each) { return tensorFor(each); }));
    } else {
      return decline(op, isa<spirv::GraphConstantARMOp>(op) ? "its elements are not in the module"
                                                            : "TOSA has no such op");
    }
    return success();
  }

  LogicalResult convertOperator(Operation *op, OperationName name) {
    Location location = op->getLoc();
    OperationState state(location, name);
    for (auto [position, operand] : llvm::enumerate(op->getOperands())) {
      DenseIntElementsAttr sizes;
      if (!isShape(name.getStringRef(), position))
        state.addOperands(tensorFor(operand));
      else if (matchPattern(tensorFor(operand), m_Constant(&sizes)))
        state.addOperands(
            shapeOf(location, llvm::to_vector_of<int64_t>(sizes.getValues<int32_t>())));
      else
        return decline(op, "a shape operand is not a constant");
    }
    for (StringAttr key : op->getName().getAttributeNames())
      state.addAttribute(key, convertAttribute(key, *op->getInherentAttr(key)));
    Value result = op->getResult(0);
    auto pair = dyn_cast<spirv::StructType>(result.getType());
    state.types = convertTypes(pair ? pair.getElementTypes() : TypeRange(op->getResults()));

    if (name.getStringRef() == "tosa.rescale")
      showChannels(state);
    Type declared = state.types.front();
    bool dropsLastAxis = name.getStringRef() == "tosa.argmax" &&
                         cast<ShapedType>(op->getOperand(0).getType()).getRank() == 1;
    if (dropsLastAxis)
      state.types = {RankedTensorType::get({}, builder.getI32Type())};
    SmallVector<Value, 2> &results = values[result] = builder.create(state)->getResults();
    if (dropsLastAxis)
      results = {tosa::ReshapeOp::create(builder, location, declared, results.front(),
                                         shapeOf(location, {1}))};
    return success();
  }

  /// `tosa.rescale`'s verifier wants to see the number of channels in its input.
  void showChannels(OperationState &state) {
    auto input = cast<RankedTensorType>(state.operands[0].getType());
    if (input.hasStaticShape() || !cast<BoolAttr>(state.attributes.get("per_channel")).getValue())
      return;
    SmallVector<int64_t, 6> shape(input.getShape());
    shape.back() = cast<ShapedType>(state.operands[1].getType()).getDimSize(0);
    state.operands[0] =
        tensor::CastOp::create(builder, state.location, input.clone(shape), state.operands[0]);
  }

  Attribute convertAttribute(StringRef key, Attribute value) {
    MLIRContext *context = builder.getContext();
    auto is = [&](auto choice) { return cast<IntegerAttr>(value).getInt() == int64_t(choice); };
    if (key == "nan_mode")
      return tosa::NanPropagationModeAttr::get(context, is(NaNMode::Ignore)
                                                            ? tosa::NanPropagationMode::IGNORE
                                                            : tosa::NanPropagationMode::PROPAGATE);
    if (key == "mode")
      return tosa::ResizeModeAttr::get(context, is(ResizeMode::Bilinear)
                                                    ? tosa::ResizeMode::BILINEAR
                                                    : tosa::ResizeMode::NEAREST_NEIGHBOR);
    if (key == "rounding_mode")
      return tosa::RoundingModeAttr::get(
          context, is(RoundingMode::SingleRound)   ? tosa::RoundingMode::SINGLE_ROUND
                   : is(RoundingMode::DoubleRound) ? tosa::RoundingMode::DOUBLE_ROUND
                                                   : tosa::RoundingMode::INEXACT_ROUND);
    if (key == "acc_type")
      return TypeAttr::get(is(AccType::FP16) ? Type(builder.getF16Type())
                           : is(AccType::FP32)
                               ? Type(builder.getF32Type())
                               : builder.getIntegerType(is(AccType::INT32) ? 32 : 48));
    if (auto list = dyn_cast<DenseI32ArrayAttr>(value); list && key != "perms")
      return builder.getDenseI64ArrayAttr(llvm::to_vector_of<int64_t>(list.asArrayRef()));
    return value;
  }

  OpBuilder builder;
  const CounterpartPass::Counterparts &names;
  /// One tensor, or the two halves of a spectrum.
  llvm::DenseMap<Value, SmallVector<Value, 2>> values;
};

/// The op in front of which a graph's function goes.
Operation *placeOf(Operation *graph) {
  return isa<spirv::ModuleOp>(graph->getParentOp()) ? graph->getParentOp() : graph;
}

/// Removes the entry points of graphs, and the module if that leaves only their variables.
void removeRemains(Operation *scope) {
  Block &body = scope->getRegion(0).front();
  for (auto entry : llvm::make_early_inc_range(body.getOps<spirv::GraphEntryPointARMOp>()))
    entry.erase();
  if (isa<spirv::ModuleOp>(scope) && llvm::all_of(body, llvm::IsaPred<spirv::GlobalVariableOp>))
    scope->erase();
}

class SPIRVToTosaPass : public PassWrapper<SPIRVToTosaPass, CounterpartPass> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SPIRVToTosaPass)

  StringRef getName() const override { return "LockstepSPIRVToTosa"; }
  StringRef getArgument() const override { return "lockstep-spirv-to-tosa"; }
  StringRef getDescription() const override {
    return "Convert graphs of SPIR-V's TOSA instruction set to TOSA 1.0";
  }

  /// Changes nothing unless everything can be converted.
  void runOnOperation() override {
    std::vector<std::pair<Operation *, OwningOpRef<func::FuncOp>>> converted;
    SymbolTableCollection symbols;
    llvm::DenseSet<std::pair<Operation *, StringAttr>> taken;
    WalkResult walk = getOperation().walk([&](spirv::GraphARMOp graph) -> WalkResult {
      Operation *outer = placeOf(graph)->getParentOp();
      Operation *namesake = symbols.lookupSymbolIn(outer, graph.getSymNameAttr());
      if (!taken.insert({outer, graph.getSymNameAttr()}).second || (namesake && namesake != graph))
        return decline(graph, "its name is taken in the outer module");
      converted.emplace_back(graph, FunctionWriter(tosaNames, &getContext()).build(graph));
      return success(bool(converted.back().second));
    });
    if (walk.wasInterrupted())
      return signalPassFailure();
    llvm::SetVector<Operation *> scopes;
    for (auto &[graph, function] : converted) {
      scopes.insert(graph->getParentOp());
      OpBuilder(placeOf(graph)).insert(function.release());
      graph->erase();
    }
    llvm::for_each(scopes, removeRemains);
  }
};

} // namespace
} // namespace spirv_tosa

std::unique_ptr<Pass> createSPIRVToTosaPass() {
  return std::make_unique<spirv_tosa::SPIRVToTosaPass>();
}

} // namespace lockstep
