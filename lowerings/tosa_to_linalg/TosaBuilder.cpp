#include "lowerings/tosa_to_linalg/TosaBuilder.h"

#include "lowerings/tosa_to_linalg/Numerics.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;

namespace lockstep::tosa_to_linalg {

LogicalResult TosaBuilder::checkElementType(Type type) const {
  Type element = getElementTypeOrSelf(type);
  bool isKnown =
      element.isSignlessInteger()
          ? llvm::is_contained({1U, 4U, 8U, 16U, 32U, 48U}, elementWidth(element))
          : isa<Float32Type, Float16Type, BFloat16Type, Float8E4M3FNType, Float8E5M2Type>(element);
  return isKnown ? success() : declineType(type);
}

LogicalResult TosaBuilder::checkTypes() const {
  for (auto [position, operand] : llvm::enumerate(op->getOperands())) {
    Type type = operand.getType();
    if (isa<tosa::shapeType>(type)) {
      if (!operand.getDefiningOp<tosa::ConstShapeOp>())
        return decline("a shape operand is not a constant");
    } else if (failed(checkElementType(type))) {
      return failure();
    } else if (isa<UnrankedTensorType>(input(position).getType())) {
      return decline("an operand has no rank");
    }
  }
  for (Type type : op->getResultTypes())
    if (!isa<tosa::shapeType>(type) && failed(checkElementType(type)))
      return failure();
  return success();
}

LogicalResult TosaBuilder::checkSameKind() const {
  for (unsigned position : llvm::seq(operands.size()))
    if (elementTypeOf(input(position)).isFloat() != resultElementType().isFloat())
      return decline("it mixes integers and floats");
  return success();
}

LogicalResult TosaBuilder::checkAxis() const {
  return axis() < rankOf(input(0)) ? success() : decline("the axis is out of range");
}

Value TosaBuilder::input(unsigned position) const {
  Value value = operands[position];
  // `finish` hid the rank of a result that was declared without one.
  if (isa<UnrankedTensorType>(value.getType()))
    if (auto cast = value.getDefiningOp<tensor::CastOp>())
      return cast.getSource();
  return value;
}

SmallVector<int64_t> TosaBuilder::shape(unsigned position) const {
  auto constant = op->getOperand(position).getDefiningOp<tosa::ConstShapeOp>();
  SmallVector<int64_t> values(constant.getValues().getValues<int64_t>());
  // A shape of rank 0 may be written with one value.
  values.resize(cast<tosa::shapeType>(constant.getType()).getRank());
  return values;
}

Value TosaBuilder::zeroPoint(unsigned position, Type type, bool isUnsigned) {
  return resize(scalar(input(position)), type, isUnsigned);
}

Attribute TosaBuilder::attribute(StringRef name) const {
  return op->getInherentAttr(name).value_or(Attribute());
}

bool TosaBuilder::flag(StringRef name) const { return cast<BoolAttr>(attribute(name)).getValue(); }

ArrayRef<int64_t> TosaBuilder::numbers(StringRef name) const {
  return cast<DenseI64ArrayAttr>(attribute(name)).asArrayRef();
}

unsigned TosaBuilder::axis() const { return cast<IntegerAttr>(attribute("axis")).getInt(); }

bool TosaBuilder::ignoresNaN() const {
  auto mode = cast_if_present<tosa::NanPropagationModeAttr>(attribute("nan_mode"));
  return mode && mode.getValue() == tosa::NanPropagationMode::IGNORE;
}

bool TosaBuilder::roundsTwice() const {
  return cast<tosa::RoundingModeAttr>(attribute("rounding_mode")).getValue() ==
         tosa::RoundingMode::DOUBLE_ROUND;
}

bool TosaBuilder::isBilinear() const {
  return cast<tosa::ResizeOp>(op).getMode() == tosa::ResizeMode::BILINEAR;
}

Type TosaBuilder::resultElementType() const { return getElementTypeOrSelf(op->getResult(0)); }

Type TosaBuilder::accumulatorType() const {
  auto declared = cast_if_present<TypeAttr>(attribute("acc_type"));
  Type result = resultElementType();
  return declared && !result.isFloat() ? declared.getValue() : workingType(result);
}

LogicalResult TosaBuilder::checkSizes(ArrayRef<std::string> layouts) const {
  llvm::SmallDenseMap<int, int64_t> known;
  for (auto [position, layout] : llvm::enumerate(layouts)) {
    Value tensor = position + 1 == layouts.size() ? op->getResult(0) : input(position);
    auto type = dyn_cast<RankedTensorType>(tensor.getType());
    for (auto [letter, size] : llvm::zip(layout, type ? type.getShape() : ArrayRef<int64_t>()))
      if (letter != '.' && ShapedType::isStatic(size) &&
          known.try_emplace(letter, size).first->second != size)
        return decline("sizes that must be equal are " + Twine(known[letter]) + " and " +
                       Twine(size));
  }
  return success();
}

Sizes TosaBuilder::resultSizes(unsigned rank, function_ref<Value(unsigned)> compute) {
  auto type = dyn_cast<RankedTensorType>(op->getResult(0).getType());
  Sizes sizes;
  for (unsigned dimension : llvm::seq(rank)) {
    bool isDeclared = type && type.getRank() == rank && !type.isDynamicDim(dimension);
    sizes.push_back(isDeclared ? index(type.getDimSize(dimension)) : compute(dimension));
  }
  return sizes;
}

LogicalResult TosaBuilder::finish(ValueRange tensors) {
  SmallVector<Value> results;
  for (auto [tensor, type] : llvm::zip_equal(tensors, op->getResultTypes())) {
    if (failed(verifyCompatibleShape(tensor.getType(), type)))
      return decline("the shape of a result does not fit the operands");
    Value converted = isa<RankedTensorType>(tensor.getType())
                          ? convertElements(tensor, getElementTypeOrSelf(type))
                          : tensor;
    results.push_back(castTo(converted, type));
  }
  return replace(results);
}

} // namespace lockstep::tosa_to_linalg
