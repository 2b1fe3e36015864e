#include "lowerings/spirv_tosa/Relations.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVTypes.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"

#include "lowerings/spirv_tosa/Enums.cpp.inc"

using namespace mlir;

namespace lockstep::spirv_tosa {
namespace {

using Shape = SmallVector<int64_t, 6>;

/// The shape of a tensor, or of each half of a spectrum.
ArrayRef<int64_t> shapeOf(Value value) {
  auto pair = dyn_cast<spirv::StructType>(value.getType());
  return cast<spirv::TensorArmType>(pair ? pair.getElementType(0) : value.getType()).getShape();
}

bool fits(ArrayRef<int64_t> a, ArrayRef<int64_t> b) {
  return succeeded(verifyCompatibleShape(a, b));
}

} // namespace

bool hasRank(Type type, int64_t least, int64_t greatest) {
  auto tensor = dyn_cast<spirv::TensorArmType>(type);
  return tensor && tensor.hasRank() && tensor.getRank() >= least && tensor.getRank() <= greatest;
}

bool hasLength(Type type, int64_t length) {
  auto tensor = dyn_cast<spirv::TensorArmType>(type);
  return tensor && fits(tensor.getShape(), length);
}

bool isSpectrum(Type type) {
  auto pair = dyn_cast<spirv::StructType>(type);
  return pair && pair.getNumElements() == 2 && llvm::all_equal(pair.getElementTypes()) &&
         hasRank(pair.getElementType(0), 3, 3) && elementOf(pair.getElementType(0)).isF32();
}

Type elementOf(Type tensor) { return cast<spirv::TensorArmType>(tensor).getElementType(); }

Type accumulatorOf(Operation *op, AccType accumulator) {
  Builder builder(op->getContext());
  if (accumulator == AccType::FP16 || accumulator == AccType::FP32)
    return accumulator == AccType::FP16 ? builder.getF16Type() : builder.getF32Type();
  return builder.getIntegerType(accumulator == AccType::INT32 ? 32 : 64);
}

int64_t rankOf(Value tensor) { return int64_t(shapeOf(tensor).size()); }
int64_t channelsOf(Value tensor) { return shapeOf(tensor).back(); }

bool haveSameElements(ArrayRef<Value> tensors) {
  return llvm::all_equal(
      llvm::map_range(tensors, [](Value each) { return elementOf(each.getType()); }));
}

bool haveSameRank(ArrayRef<Value> tensors) {
  return llvm::all_equal(llvm::map_range(tensors, rankOf));
}

bool haveSameShape(ArrayRef<Value> tensors) {
  return succeeded(verifyCompatibleShapes(ValueRange(tensors).getTypes()));
}

bool haveSameCount(ArrayRef<Value> tensors) {
  SmallVector<uint64_t, 2> counts;
  for (ArrayRef<int64_t> shape : llvm::map_range(tensors, shapeOf))
    if (ShapedType::isStaticShape(shape))
      counts.push_back(llvm::product_of(shape, uint64_t(1)));
  return llvm::all_equal(counts);
}

bool hasDimensions(Operation *op, StringRef words) {
  llvm::SmallDenseMap<char, int64_t, 8> sizes;
  for (Value value : llvm::concat<Value>(op->getOperands(), op->getResults())) {
    auto [word, rest] = words.split(' ');
    words = rest;
    for (auto [letter, size] : llvm::zip(word, shapeOf(value)))
      if (letter != '_' && ShapedType::isStatic(size) &&
          sizes.try_emplace(letter, size).first->second != size)
        return false;
  }
  return true;
}

bool broadcastsTo(ValueRange inputs, Value output) {
  Shape known(rankOf(output), 1);
  bool hasDynamic = false;
  for (Value input : inputs) {
    if (rankOf(input) != rankOf(output))
      return false;
    for (auto [all, size] : llvm::zip(known, shapeOf(input))) {
      hasDynamic |= ShapedType::isDynamic(size);
      if (size > 1 && all > 1 && size != all)
        return false;
      all = std::max(all, size);
    }
  }
  if (hasDynamic)
    llvm::replace(known, int64_t(1), ShapedType::kDynamic);
  return fits(known, shapeOf(output));
}

bool reducesTo(Value input, size_t axis, Value output, bool keepsAxis) {
  Shape shape(shapeOf(input));
  if (keepsAxis || shape.size() == 1)
    shape[axis] = 1;
  else
    shape.erase(shape.begin() + axis);
  return fits(shape, shapeOf(output));
}

bool joinsTo(ValueRange inputs, size_t axis, Value output) {
  Shape common(shapeOf(output));
  int64_t wanted = std::exchange(common[axis], ShapedType::kDynamic);
  uint64_t total = 0;
  bool isKnown = ShapedType::isStatic(wanted);
  for (Value input : inputs) {
    if (!haveSameElements({input, output}) || !fits(common, shapeOf(input)))
      return false;
    if (ShapedType::isDynamicShape(shapeOf(input))) {
      isKnown = false;
      continue;
    }
    common.assign(shapeOf(input).begin(), shapeOf(input).end());
    total += std::exchange(common[axis], ShapedType::kDynamic);
  }
  return !inputs.empty() && (!isKnown || total == uint64_t(wanted));
}

bool permutesTo(Value input, ArrayRef<int32_t> order, Value output) {
  return std::ranges::is_permutation(order, llvm::to_vector(llvm::seq<int32_t>(rankOf(input)))) &&
         fits(llvm::map_to_vector<6>(order, [&](int32_t axis) { return shapeOf(input)[axis]; }),
              shapeOf(output));
}

bool areBoundsOf(Value input, Attribute least, Attribute greatest) {
  Type element = elementOf(input.getType());
  if (cast<TypedAttr>(least).getType() != element || cast<TypedAttr>(greatest).getType() != element)
    return false;
  if (auto real = dyn_cast<FloatAttr>(least))
    return real.getValue() <= cast<FloatAttr>(greatest).getValue();
  return cast<IntegerAttr>(least).getInt() <= cast<IntegerAttr>(greatest).getInt();
}

} // namespace lockstep::spirv_tosa
