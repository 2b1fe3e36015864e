#include "reference/tosa/SpirvGraph.h"

#include "reference/tosa/Signatures.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace lockstep {
namespace {

using namespace tosaops;

llvm::Error unmodelled(Operation *op, const Twine &what = "") {
  return llvm::createStringError("the reference does not model " + what + "'" +
                                 op->getName().getStringRef() + "' in a graph");
}

/// The enumerations count from 1, in these orders.
Attribute readAttribute(StringRef name, Attribute value) {
  MLIRContext *context = value.getContext();
  auto pick = [&](auto... cases) {
    return std::array{cases...}[cast<IntegerAttr>(value).getInt() - 1];
  };
  using enum tosa::NanPropagationMode;
  using enum tosa::ResizeMode;
  using enum tosa::RoundingMode;
  if (name == "acc_type")
    return TypeAttr::get(typeOf(pick(Kind::I32, Kind::F16, Kind::F32, Kind::I48), context));
  if (name == "nan_mode")
    return tosa::NanPropagationModeAttr::get(context, pick(PROPAGATE, IGNORE));
  if (name == "mode")
    return tosa::ResizeModeAttr::get(context, pick(NEAREST_NEIGHBOR, BILINEAR));
  if (name == "rounding_mode")
    return tosa::RoundingModeAttr::get(context, pick(SINGLE_ROUND, INEXACT_ROUND, DOUBLE_ROUND));
  auto numbers = dyn_cast<DenseI32ArrayAttr>(value);
  if (!numbers || name == "perms")
    return value;
  return DenseI64ArrayAttr::get(context, llvm::to_vector_of<int64_t>(numbers.asArrayRef()));
}

class Reader {
public:
  explicit Reader(Block *body) : builder(OpBuilder::atBlockEnd(body)) {}

  llvm::Error read(Operation *op) {
    if (const Operator *definition = operatorOfInstruction(op->getName().getStringRef());
        definition && op->isRegistered())
      return readOperator(op, *definition);
    if (isa<spirv::GraphOutputsARMOp>(op)) {
      SmallVector<Value> outputs;
      for (Value output : op->getOperands())
        outputs.push_back(tensors.at(output));
      func::ReturnOp::create(builder, op->getLoc(), outputs);
      return llvm::Error::success();
    }
    if (op->getNumResults() != 1 || !isa<TensorType>(heldType(op->getResult(0).getType())))
      return unmodelled(op);
    if (auto constant = dyn_cast<spirv::ConstantOp>(op))
      return readConstant(constant);
    auto extract = dyn_cast<spirv::CompositeExtractOp>(op);
    if (!extract)
      return unmodelled(op);
    Operation *transform = tensors.at(extract.getComposite()).getDefiningOp();
    tensors[extract] = transform->getResult(cast<IntegerAttr>(extract.getIndices()[0]).getInt());
    return llvm::Error::success();
  }

  /// A struct stands for the first result of its op.
  llvm::DenseMap<Value, Value> tensors;

private:
  llvm::Error readConstant(spirv::ConstantOp op) {
    auto type = cast<ShapedType>(heldType(op.getType()));
    auto values = dyn_cast<DenseElementsAttr>(op.getValue());
    if (!values)
      return unmodelled(op, "this value of ");
    if (kindOf(type) == Kind::I48) {
      if (!llvm::all_of(values.getValues<int64_t>(), llvm::isInt<48>))
        return unmodelled(op, "a value beyond i48 of ");
      values = values.mapValues(type.getElementType(), [](const APInt &x) { return x.trunc(48); });
    }
    tensors[op] = tosa::ConstOp::create(builder, op.getLoc(), type, values.reshape(type));
    return llvm::Error::success();
  }

  Value shapeOf(ArrayRef<int64_t> sizes, Location location) {
    return tosa::ConstShapeOp::create(builder, location,
                                      tosa::shapeType::get(builder.getContext(), sizes.size()),
                                      builder.getIndexTensorAttr(sizes));
  }

  llvm::Error readOperator(Operation *op, const Operator &definition) {
    OperationState state(op->getLoc(), ("tosa." + definition.name).str());
    for (auto [index, operand] : llvm::enumerate(op->getOperands())) {
      Value &value = state.operands.emplace_back(tensors.at(operand));
      if (definition.operand(index).fixed != Kind::Shape)
        continue;
      auto constant = value.getDefiningOp<tosa::ConstOp>();
      if (!constant)
        return unmodelled(op, "a shape that is no constant for ");
      auto sizes = llvm::to_vector_of<int64_t>(constant.getValues().getValues<int32_t>());
      // The dialect's reading of -1 as an open size is not TOSA's.
      if (definition.family == Family::Layout && *llvm::min_element(sizes) < 0)
        return llvm::createStringError("'" + op->getName().getStringRef() +
                                       "' has no meaning: a size is negative");
      value = shapeOf(sizes, op->getLoc());
    }
    for (StringAttr name : op->getName().getAttributeNames())
      state.addAttribute(name, readAttribute(name, *op->getInherentAttr(name)));

    Type type = op->getResult(0).getType();
    type =
        heldType(definition.results == 2 ? cast<spirv::StructType>(type).getElementType(0) : type);
    // Where TOSA has rank 0, the instruction set has [1].
    bool isScalar =
        definition.name == "argmax" && cast<ShapedType>(state.operands[0].getType()).getRank() == 1;
    state.types.assign(definition.results,
                       isScalar ? RankedTensorType::get({}, builder.getI32Type()) : type);
    Value result = builder.create(state)->getResult(0);
    if (isScalar)
      result =
          tosa::ReshapeOp::create(builder, op->getLoc(), type, result, shapeOf(1, op->getLoc()));
    tensors[op->getResult(0)] = result;
    return llvm::Error::success();
  }

  OpBuilder builder;
};

} // namespace

const Operator *tosaops::operatorOfInstruction(StringRef name) {
  static const llvm::StringMap<const Operator *> byName = [] {
    llvm::StringMap<const Operator *> all;
    for (const Operator &each : operators())
      if (std::string instruction = instructionOf(each); !instruction.empty())
        all[instruction] = &each;
    return all;
  }();
  return byName.lookup(name);
}

std::string tosaops::instructionOf(const Operator &definition) {
  if (definition.family >= Family::Data)
    return "";
  std::string name = llvm::StringSwitch<std::string>(definition.name)
                         .Case("argmax", "ArgMax")
                         .Case("matmul", "MatMul")
                         .Case("intdiv", "IntDiv")
                         .Cases({"fft2d", "rfft2d"}, definition.name.upper())
                         .Default(llvm::convertToCamelFromSnakeCase(definition.name, true));
  if (llvm::isDigit(name[name.size() - 2]))
    name.back() = 'D';
  return "spirv.Tosa." + name;
}

bool isGraph(Operation *op) { return isa<spirv::GraphARMOp>(op); }

Type heldType(Type type) {
  auto tensor = dyn_cast<spirv::TensorArmType>(type);
  if (!tensor || !tensor.hasRank())
    return type;
  Type element = tensor.getElementType();
  return RankedTensorType::get(tensor.getShape(), element.isSignlessInteger(64)
                                                      ? typeOf(Kind::I48, type.getContext())
                                                      : element);
}

SmallVector<Type> heldTypes(TypeRange types) { return llvm::map_to_vector(types, heldType); }

llvm::Expected<OwningOpRef<FunctionOpInterface>> readGraph(FunctionOpInterface graph) {
  MLIRContext *context = graph.getContext();
  context->loadDialect<func::FuncDialect, tosa::TosaDialect>();
  if (!graph.getFunctionBody().hasOneBlock())
    return llvm::createStringError("graph @" + graph.getName() + " does not have one block");
  auto function =
      func::FuncOp::create(graph.getLoc(), graph.getName(),
                           FunctionType::get(context, heldTypes(graph.getArgumentTypes()),
                                             heldTypes(graph.getResultTypes())));
  OwningOpRef<FunctionOpInterface> owner(cast<FunctionOpInterface>(*function));
  Reader reader(function.addEntryBlock());
  for (auto [argument, held] : llvm::zip(graph.getArguments(), function.getArguments()))
    reader.tensors[argument] = held;
  for (Operation &op : graph.front())
    if (llvm::Error error = reader.read(&op))
      return error;
  return owner;
}

} // namespace lockstep
