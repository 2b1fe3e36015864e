#include "reference/sparse/Format.h"

#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"

using namespace mlir;
using namespace mlir::sparse_tensor;

namespace lockstep::sparse {
namespace {

std::optional<Level::Kind> kindOf(LevelType type) {
  switch (type.getLvlFmt()) {
  case LevelFormat::Dense:
    return Level::Dense;
  case LevelFormat::Compressed:
    return Level::Compressed;
  case LevelFormat::LooseCompressed:
    return Level::Loose;
  case LevelFormat::Singleton:
    return Level::Singleton;
  case LevelFormat::NOutOfM:
    return Level::Structured;
  default:
    return std::nullopt;
  }
}

bool readMap(AffineExpr expression, Level &level) {
  if (auto binary = dyn_cast<AffineBinaryOpExpr>(expression)) {
    auto size = dyn_cast<AffineConstantExpr>(binary.getRHS());
    bool isModulo = binary.getKind() == AffineExprKind::Mod;
    if (!size || size.getValue() <= 0 ||
        (!isModulo && binary.getKind() != AffineExprKind::FloorDiv))
      return false;
    (isModulo ? level.modulus : level.divisor) = size.getValue();
    expression = binary.getLHS();
  }
  auto dimension = dyn_cast<AffineDimExpr>(expression);
  if (dimension)
    level.dimension = dimension.getPosition();
  return dimension != nullptr;
}

int64_t largestOf(unsigned width) { return width % 64 ? (int64_t(1) << width) - 1 : INT64_MAX; }

} // namespace

bool isSparse(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor && isa_and_nonnull<SparseTensorEncodingAttr>(tensor.getEncoding());
}

bool hasSparse(TypeRange types) { return llvm::any_of(types, isSparse); }

Type withoutEncoding(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor ? tensor.dropEncoding() : type;
}

std::optional<Format> Format::of(Type type) {
  SparseTensorEncodingAttr encoding = isSparse(type) ? getSparseTensorEncoding(type) : nullptr;
  if (!encoding || encoding.isSlice())
    return std::nullopt;
  Format format = {.type = cast<RankedTensorType>(type),
                   .maxPosition = largestOf(encoding.getPosWidth()),
                   .maxCoordinate = largestOf(encoding.getCrdWidth()),
                   .explicitValue = encoding.getExplicitVal()};
  auto addArray = [&](ArrayRef<int64_t> shape, Type element) {
    format.arrays.push_back(RankedTensorType::get(shape, element));
    return format.arrays.size() - 1;
  };
  constexpr int64_t any = ShapedType::kDynamic;
  size_t interleavedFrom = encoding.getAoSCOOStart();
  for (auto [index, levelType] : llvm::enumerate(encoding.getLvlTypes())) {
    std::optional<Level::Kind> kind = kindOf(levelType);
    Level level = {.isUnique = isUniqueLT(levelType), .dimension = unsigned(index)};
    if (!kind ||
        (encoding.getDimToLvl() && !readMap(encoding.getDimToLvl().getResult(index), level)))
      return std::nullopt;
    level.kind = *kind;
    level.stored = *kind == Level::Structured ? int64_t(levelType.getN()) : 0;
    format.isOrdered &= isOrderedLT(levelType);
    if (level.hasPositions())
      level.positions = addArray(any, encoding.getPosElemType());
    if (index >= interleavedFrom) {
      level.stride = encoding.getLvlRank() - interleavedFrom;
      level.offset = index - interleavedFrom;
      level.coordinates = level.offset ? format.levels.back().coordinates
                                       : addArray({any, level.stride}, encoding.getCrdElemType());
    } else if (*kind == Level::Singleton && !levelType.isa<LevelPropNonDefault::SoA>()) {
      return std::nullopt;
    } else if (*kind != Level::Dense) {
      level.coordinates = addArray(any, encoding.getCrdElemType());
    }
    format.levels.push_back(level);
  }
  return format;
}

std::optional<Dims> Format::levelSizes(ArrayRef<int64_t> shape) const {
  Dims sizes;
  for (const Level &level : levels) {
    if (shape[level.dimension] % level.divisor != 0)
      return std::nullopt;
    sizes.push_back(level.modulus ? level.modulus : shape[level.dimension] / level.divisor);
  }
  return sizes;
}

void Format::toLevels(const int64_t *inDimensions, int64_t *inLevels) const {
  for (const Level &level : levels) {
    int64_t at = inDimensions[level.dimension];
    *inLevels++ = level.modulus ? at % level.modulus : level.divisor > 1 ? at / level.divisor : at;
  }
}

void Format::toDimensions(const int64_t *inLevels, int64_t *inDimensions) const {
  std::fill_n(inDimensions, type.getRank(), 0);
  for (const Level &level : levels)
    inDimensions[level.dimension] += *inLevels++ * level.divisor;
}

bool Format::isAllDense() const {
  return llvm::all_of(levels, [](const Level &level) { return level.kind == Level::Dense; });
}

} // namespace lockstep::sparse
