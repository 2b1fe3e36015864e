#include "fuzz/generators/sparse/Encodings.h"

#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"

using namespace mlir;
using namespace mlir::sparse_tensor;

namespace lockstep::sparsegen {
namespace {

using enum LevelFormat;

LevelType levelOf(LevelFormat format, const std::vector<LevelPropNonDefault> &properties = {}) {
  return *buildLevelType(format, properties);
}

LevelFormat compressedOrLoose(Choices &choices) {
  return choices.percent(85) ? Compressed : LooseCompressed;
}

/// Makes the levels from `first` on a list of coordinate tuples.
void makeCOO(Choices &choices, MutableArrayRef<LevelType> levels, size_t first) {
  bool isApart = choices.percent(50);
  levels[first] = levelOf(compressedOrLoose(choices), {LevelPropNonDefault::Nonunique});
  for (size_t level = first + 1; level < levels.size(); ++level) {
    std::vector<LevelPropNonDefault> properties;
    if (level + 1 < levels.size())
      properties.push_back(LevelPropNonDefault::Nonunique);
    if (isApart)
      properties.push_back(LevelPropNonDefault::SoA);
    levels[level] = levelOf(Singleton, properties);
  }
}

/// A width that holds `greatest`. 0 stands for that of `index`.
unsigned drawWidth(Choices &choices, int64_t greatest) {
  // A width is at its edge when its sign bit is in use.
  if (greatest > INT8_MAX && greatest <= UINT8_MAX && choices.percent(50))
    return 8;
  unsigned width = choices.pick({0, 0, 0, 8, 16, 32, 32, 64});
  return width == 8 && greatest > UINT8_MAX ? 16 : width;
}

} // namespace

Attribute drawEncoding(MLIRContext *context, Choices &choices, ArrayRef<Axis> axes, Source source) {
  SmallVector<unsigned, 3> order = llvm::to_vector(llvm::seq<unsigned>(axes.size()));
  llvm::sort(order, [&](unsigned a, unsigned b) { return axes[a].depth < axes[b].depth; });

  SmallVector<AffineExpr, 6> map;
  SmallVector<LevelType, 6> levels;
  int64_t entries = 1;
  int64_t longest = 1;
  for (unsigned axis : order) {
    AffineExpr position = getAffineDimExpr(axis, context);
    map.push_back(axes[axis].block ? position.floorDiv(axes[axis].block) : position);
    bool isDense = choices.percent(axis == order.back() ? 15 : 60);
    levels.push_back(levelOf(isDense ? Dense : compressedOrLoose(choices)));
    entries *= axes[axis].size;
    longest = std::max(longest, axes[axis].size);
  }
  for (unsigned axis : order) {
    if (!axes[axis].block)
      continue;
    map.push_back(getAffineDimExpr(axis, context) % axes[axis].block);
    levels.push_back(levelOf(choices.percent(85) ? Dense : Compressed));
  }

  bool hasBlocks = levels.size() > axes.size();
  if (source == Source::Argument && levels.size() == axes.size() + 1 && axes.back().block == 4 &&
      llvm::is_sorted(order) && choices.percent(85)) {
    llvm::fill(levels, levelOf(Dense));
    levels.back() = *buildLevelType(NOutOfM, /*ordered=*/true, /*unique=*/true, 2, 4);
  } else if (!hasBlocks && levels.size() > 1 && choices.percent(20)) {
    makeCOO(choices, levels, choices.below(levels.size() - 1));
  }
  unsigned positionWidth = drawWidth(choices, entries);
  unsigned coordinateWidth = choices.percent(40) ? positionWidth : drawWidth(choices, longest - 1);
  return SparseTensorEncodingAttr::get(context, levels,
                                       AffineMap::get(axes.size(), 0, map, context), AffineMap(),
                                       positionWidth, coordinateWidth);
}

} // namespace lockstep::sparsegen
