#include "oracles/SparseBoundary.h"

#include "backends/Pipeline.h"
#include "oracles/Program.h"
#include "reference/Values.h"
#include "reference/sparse/Operands.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/EquivalenceClasses.h"

#include <numeric>

using namespace mlir;
using namespace mlir::sparse_tensor;

namespace lockstep {
namespace {

/// A dimension of a tensor, or a loop of the structured op whose result this is, if negative.
using Axis = std::pair<Value, int64_t>;

llvm::EquivalenceClasses<Axis> tieAxes(FunctionOpInterface function) {
  llvm::EquivalenceClasses<Axis> ties;
  auto tieAll = [&](Value a, Value b) {
    for (int64_t axis = 0; axis < cast<ShapedType>(a.getType()).getRank(); ++axis)
      ties.unionSets({a, axis}, {b, axis});
  };
  function->walk([&](Operation *op) {
    if (isa<ConvertOp, tensor::CastOp>(op) && isa<RankedTensorType>(op->getResult(0).getType()))
      tieAll(op->getResult(0), op->getOperand(0));
    auto structured = dyn_cast<linalg::LinalgOp>(op);
    if (!structured || op->getNumResults() != 1)
      return;
    tieAll(op->getResult(0), op->getOperands().back());
    for (auto [operand, map] : llvm::zip(op->getOperands(), structured.getIndexingMapsArray()))
      for (auto [axis, subscript] : llvm::enumerate(map.getResults()))
        if (auto loop = dyn_cast<AffineDimExpr>(subscript))
          ties.unionSets({operand, axis}, {op->getResult(0), -1 - int64_t(loop.getPosition())});
  });
  return ties;
}

/// The size that a hint or the type gives, which may be dynamic.
int64_t givenSize(FunctionOpInterface function, Axis axis) {
  auto type = dyn_cast<RankedTensorType>(axis.first.getType());
  if (!type || axis.second < 0)
    return ShapedType::kDynamic;
  ArrayRef<int64_t> shape;
  if (auto argument = dyn_cast<BlockArgument>(axis.first);
      argument && argument.getOwner() == &function.front()) {
    if (auto pinned =
            function.getArgAttrOfType<ElementsAttr>(argument.getArgNumber(), hints::input))
      shape = pinned.getShapedType().getShape();
    else if (auto sizes = function.getArgAttrOfType<DenseI64ArrayAttr>(argument.getArgNumber(),
                                                                       hints::shape))
      shape = sizes.asArrayRef();
  }
  return (fitsShape(shape, type.getShape()) ? shape : type.getShape())[axis.second];
}

/// Odd, but for the blocks that must divide it.
int64_t defaultSize(FunctionOpInterface function) {
  int64_t rank = 1;
  int64_t block = 1;
  function->walk([&](Operation *op) {
    for (Type type : llvm::concat<Type>(op->getOperandTypes(), op->getResultTypes())) {
      if (auto tensor = dyn_cast<RankedTensorType>(type))
        rank = std::max(rank, tensor.getRank());
      if (std::optional<sparse::Format> format = sparse::Format::of(type))
        for (const sparse::Level &level : format->levels)
          block = std::min<int64_t>(std::lcm(block, std::min<int64_t>(level.divisor, 1 << 16)),
                                    1 << 16);
    }
  });
  constexpr std::array<int64_t, 4> sizes = {37, 19, 9, 3};
  return int64_t(llvm::alignTo(sizes[std::min<size_t>(rank, sizes.size()) - 1], block));
}

/// The columns side by side.
Value interleave(ImplicitLocOpBuilder &builder, ValueRange columns) {
  OpFoldResult length = tensor::getMixedSize(builder, builder.getLoc(), columns.front(), 0);
  OpFoldResult one = builder.getIndexAttr(1);
  Value table = tensor::EmptyOp::create(
      builder, ArrayRef<OpFoldResult>{length, builder.getIndexAttr(int64_t(columns.size()))},
      getElementTypeOrSelf(columns.front()));
  for (auto [index, column] : llvm::enumerate(columns))
    table = tensor::InsertSliceOp::create(
        builder, column, table,
        ArrayRef<OpFoldResult>{builder.getIndexAttr(0), builder.getIndexAttr(int64_t(index))},
        ArrayRef{length, one}, ArrayRef{one, one});
  return table;
}

/// The positions of a compressed level that has `each` of these coordinates under every parent.
Value evenPositions(ImplicitLocOpBuilder &builder, Value coordinates, int64_t each, Type element) {
  Value step = arith::ConstantIndexOp::create(builder, each);
  Value end = arith::AddIOp::create(builder, tensor::DimOp::create(builder, coordinates, 0), step);
  return tensor::GenerateOp::create(
      builder, RankedTensorType::get(ShapedType::kDynamic, element),
      ValueRange{arith::DivUIOp::create(builder, end, step)},
      [&](OpBuilder &inner, Location location, ValueRange index) {
        Value position = arith::MulIOp::create(inner, location, index.front(), step);
        tensor::YieldOp::create(
            inner, location, getValueOrCreateCastToIndexLike(inner, location, element, position));
      });
}

/// The runtime library can neither assemble `soa` and structured levels nor cast a shape. It can
/// convert from another encoding, so this rewrites `arrays` for one, and gives it.
SparseTensorEncodingAttr standIn(ImplicitLocOpBuilder &builder, const sparse::Format &format,
                                 bool isCast, SmallVector<Value> &arrays) {
  SparseTensorEncodingAttr encoding = getSparseTensorEncoding(format.type);
  SmallVector<LevelType> levels(encoding.getLvlTypes());
  size_t columns = 1;
  for (LevelType &level : levels) {
    if (level.isa<LevelPropNonDefault::SoA>()) {
      level = LevelType(uint64_t(level) & ~uint64_t(LevelPropNonDefault::SoA));
      ++columns;
    } else if (isNOutOfMLT(level)) {
      arrays.insert(arrays.end() - 1, evenPositions(builder, arrays.back(), int64_t(level.getN()),
                                                    encoding.getPosElemType()));
      level = LevelFormat::Compressed;
    }
  }
  if (columns > 1) {
    Value table = interleave(builder, ValueRange(arrays).take_back(columns));
    arrays.pop_back_n(columns);
    arrays.push_back(table);
  }
  Attribute implicit = encoding.getImplicitVal();
  if (isCast)
    implicit = implicit ? Attribute() : builder.getZeroAttr(format.type.getElementType());
  return SparseTensorEncodingAttr::get(builder.getContext(), levels, encoding.getDimToLvl(),
                                       encoding.getLvlToDim(), encoding.getPosWidth(),
                                       encoding.getCrdWidth(), encoding.getExplicitVal(), implicit);
}

/// Adds arguments for the arrays of a tensor of the `declared` type, and builds it from them.
Value assemble(ImplicitLocOpBuilder &builder, Type declared, RankedTensorType shaped,
               bool usesRuntimeLibrary) {
  sparse::Format format = *sparse::Format::of(shaped);
  auto take = [&](Type type) -> Value {
    return builder.getBlock()->addArgument(type, builder.getLoc());
  };
  SmallVector<Value> arrays = llvm::map_to_vector(format.arrays, take);
  Value values = take(RankedTensorType::get(ShapedType::kDynamic, shaped.getElementType()));
  if (usesRuntimeLibrary)
    shaped = shaped.cloneWithEncoding(standIn(builder, format, shaped != declared, arrays));
  Value tensor = AssembleOp::create(builder, shaped, arrays, values);
  return shaped == declared ? tensor : ConvertOp::create(builder, declared, tensor);
}

} // namespace

bool hasSparseBoundary(FunctionOpInterface function) {
  return sparse::hasSparse(function.getArgumentTypes()) ||
         sparse::hasSparse(function.getResultTypes());
}

SmallVector<Type> chooseShapes(FunctionOpInterface function) {
  SmallVector<Type> types(function.getArgumentTypes());
  auto isOpen = [](Type type) {
    return isa<RankedTensorType>(type) && !cast<ShapedType>(type).hasStaticShape();
  };
  if (llvm::none_of(types, isOpen))
    return types;
  llvm::EquivalenceClasses<Axis> ties = tieAxes(function);
  int64_t usual = defaultSize(function);
  for (auto [argument, type] : llvm::zip(function.getArguments(), types)) {
    if (!isOpen(type))
      continue;
    SmallVector<int64_t> shape;
    for (int64_t axis = 0; axis < cast<ShapedType>(type).getRank(); ++axis) {
      int64_t size = givenSize(function, {argument, axis});
      for (const Axis &other : ties.members(ties.insert({argument, axis})))
        size = ShapedType::isDynamic(size) ? givenSize(function, other) : size;
      shape.push_back(ShapedType::isDynamic(size) ? usual : size);
    }
    type = cast<RankedTensorType>(type).clone(shape);
  }
  return types;
}

llvm::Error wrapSparse(FunctionOpInterface function, TypeRange shapes, bool usesRuntimeLibrary) {
  for (Type type : llvm::concat<const Type>(function.getArgumentTypes(), function.getResultTypes()))
    if (sparse::isSparse(type) &&
        !(isa<func::FuncOp>(function) && sparse::isHeld(Layout(64), type)))
      return llvm::createStringError("the reference does not model type " + toText(type));
  function.getContext()->loadDialect<arith::ArithDialect, tensor::TensorDialect>();
  StringAttr name = function.getNameAttr();
  SymbolTable symbols(function->getParentOp());
  if (failed(symbols.renameToUnique(function, {})))
    return llvm::createStringError("the function cannot be renamed");
  function.setPrivate();

  ImplicitLocOpBuilder builder(function.getLoc(), function.getContext());
  builder.setInsertionPointAfter(function);
  auto wrapper = func::FuncOp::create(builder, name, builder.getFunctionType({}, {}));
  Block *body = wrapper.addEntryBlock();
  builder.setInsertionPointToEnd(body);
  SmallVector<Value> values;
  for (auto [type, shaped] : llvm::zip(function.getArgumentTypes(), shapes))
    values.push_back(
        sparse::isSparse(type)
            ? assemble(builder, type, cast<RankedTensorType>(shaped), usesRuntimeLibrary)
            : body->addArgument(type, builder.getLoc()));
  values = func::CallOp::create(builder, cast<func::FuncOp>(function), values).getResults();
  for (Value &value : values)
    if (sparse::isSparse(value.getType()))
      value = ConvertOp::create(builder, sparse::withoutEncoding(value.getType()), value);
  func::ReturnOp::create(builder, values);
  wrapper.setType(builder.getFunctionType(body->getArgumentTypes(), ValueRange(values).getTypes()));
  return llvm::Error::success();
}

std::string loopsOnly(StringRef pipeline) {
  std::vector<Stage> kept;
  for (Stage &stage : expandStages(llvm::cantFail(parseStages(pipeline)))) {
    if (stage.pass == "sparse-tensor-codegen" || stage.pass == "sparse-tensor-conversion")
      return toPipeline(kept);
    if (!StringRef(stage.pass).contains("foreach") && stage.pass != "stage-sparse-ops")
      kept.push_back(std::move(stage));
  }
  return "";
}

/// Only f32 and f64 come with every pair of widths.
llvm::Error checkRuntimeTypes(Operation *root) {
  Type missing;
  auto check = [&](Type type) {
    SparseTensorEncodingAttr encoding = getSparseTensorEncoding(type);
    Type element = getElementTypeOrSelf(type);
    if (!encoding || element.isF32() || element.isF64() || isa<ComplexType>(element))
      return;
    bool isKnown = element.isF16() || element.isBF16() ||
                   (element.isInteger() &&
                    llvm::is_contained({8U, 16U, 32U, 64U}, element.getIntOrFloatBitWidth()));
    if (!isKnown || encoding.getPosWidth() % 64 != encoding.getCrdWidth() % 64)
      missing = type;
  };
  root->walk([&](Operation *op) {
    llvm::for_each(op->getResultTypes(), check);
    if (auto function = dyn_cast<FunctionOpInterface>(op))
      llvm::for_each(function.getArgumentTypes(), check);
  });
  return missing ? llvm::createStringError("MLIR's runtime library cannot hold " + toText(missing))
                 : llvm::Error::success();
}

} // namespace lockstep
