// The part of `Flattener` for sparse tensors. One that is assembled is the arrays that it is made
// of. A shader cannot grow arrays, so one that takes insertions has every level dense.
#include "backends/vulkan/Flattener.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::sparse_tensor;

namespace lockstep {
namespace {

Shape dimensionsOf(const sparse::Format &format, ArrayRef<int64_t> levelSizes) {
  Shape shape(format.type.getRank(), 1);
  for (auto [level, size] : llvm::zip(format.levels, levelSizes))
    shape[level.dimension] *= size;
  return shape;
}

/// The coordinates of one level, which may be a column of a table.
WordView columnOf(const WordView &array, const sparse::Level &level) {
  return {array.base,
          array.offset + level.offset * array.strides.back(),
          {array.sizes[0]},
          {array.strides[0]}};
}

} // namespace

void Flattener::scatterLevel(const sparse::Format &format, const SparseViews &views, size_t index,
                             Value parent, Value address, const WordView &target) {
  auto at = [&](const WordView &array, Value position) {
    return memory.load(
        builder.add(memory.addressOf(array), builder.scale(position, array.strides[0])),
        builder.getI32Type());
  };
  if (index == format.levels.size())
    return memory.store(address, at(views.values, parent));
  const sparse::Level &level = format.levels[index];
  bool isDense = views.isGrown || level.kind == sparse::Level::Dense;
  int64_t width = isDense ? views.levelSizes[index] : std::max<int64_t>(level.stored, 1);
  Value first = builder.scale(parent, width);
  Value count = builder.word(width);
  if (!isDense && level.hasPositions()) {
    Value bounds = builder.scale(parent, level.kind == sparse::Level::Loose ? 2 : 1);
    first = at(views.arrays[level.positions], bounds);
    count = spirv::ISubOp::create(builder,
                                  at(views.arrays[level.positions], builder.add(bounds, 1)), first);
  }
  builder.repeat(count, [&](Value trip) {
    Value position = builder.add(first, trip);
    Value coordinate =
        isDense ? trip : at(columnOf(views.arrays[level.coordinates], level), position);
    Value step = builder.scale(coordinate, level.divisor * target.strides[level.dimension]);
    scatterLevel(format, views, index + 1, position, builder.add(address, step), target);
  });
}

bool Flattener::translateSparse(Operation *op) {
  auto isSparse = [](Value value) { return sparse::isSparse(value.getType()); };
  auto operand = llvm::find_if(op->getOperands(), isSparse);
  bool hasOperand = operand != op->operand_end();
  std::optional<sparse::Format> format =
      sparse::Format::of((hasOperand ? *operand : op->getResult(0)).getType());
  if (!format || !fitsWord(format->type.getElementType()))
    return false;
  const SparseViews *views = hasOperand ? composites.lookup(*operand).sparse : nullptr;
  auto give = [&](const Held &held) {
    define(op->getResults(), held);
    return true;
  };
  auto zeroed = [&](ArrayRef<int64_t> sizes) {
    WordView view = memory.allocate(sizes);
    fill(view, builder.word(0));
    return view;
  };
  auto giveEmpty = [&](ValueRange dynamic) {
    std::optional<Dims> sizes =
        format->levelSizes(shapeOf(getMixedValues(format->type.getShape(), dynamic, builder)));
    return sizes &&
           give({.sparse = &sparseTensors.emplace_back(SparseViews{
                     Shape(ArrayRef(*sizes)), {}, zeroed(llvm::product_of(*sizes)), true})});
  };
  auto giveSize = [&](ArrayRef<int64_t> sizes, Value index) {
    uint64_t at = knownValue(index).value_or(-1);
    return at < sizes.size() && give({arith::ConstantIndexOp::create(builder, sizes[at])});
  };
  auto addressInLevels = [&](ValueRange coordinates) {
    return memory.addressOf(
        slice(WordView::dense(views->values.base, views->values.offset, views->levelSizes),
              getAsOpFoldResult(coordinates)));
  };
  return llvm::TypeSwitch<Operation *, bool>(op)
      .Case([&](AssembleOp assemble) {
        std::optional<Dims> sizes = format->levelSizes(format->type.getShape());
        if (!sizes)
          return false;
        // Loops may update the values in place.
        SparseViews &made = sparseTensors.emplace_back(SparseViews{
            Shape(ArrayRef(*sizes)), {}, memory.clone(tensors.lookup(assemble.getValues()))});
        for (Value array : assemble.getLevels())
          made.arrays.push_back(tensors.lookup(array));
        return give({.sparse = &made});
      })
      .Case([&](tensor::EmptyOp empty) { return giveEmpty(empty.getDynamicSizes()); })
      .Case([&](bufferization::AllocTensorOp made) {
        return !made.getCopy() && giveEmpty(made.getDynamicSizes());
      })
      .Case<ReinterpretMapOp, LoadOp, tensor::CastOp>(
          [&](auto) { return views && give({.sparse = views}); })
      .Case([](bufferization::DeallocTensorOp) { return true; })
      .Case([&](LvlOp size) { return giveSize(views->levelSizes, size.getIndex()); })
      .Case([&](tensor::DimOp size) {
        return giveSize(dimensionsOf(*format, views->levelSizes), size.getIndex());
      })
      .Case([&](ToValuesOp) {
        return (!views->isGrown || format->isAllDense()) && give({.view = views->values});
      })
      .Case([&](ToPositionsOp array) {
        return !views->isGrown &&
               give({.view = views->arrays[format->levels[array.getLevel()].positions]});
      })
      .Case([&](ToCoordinatesOp array) {
        const sparse::Level &level = format->levels[array.getLevel()];
        return !views->isGrown && give({.view = columnOf(views->arrays[level.coordinates], level)});
      })
      .Case([&](tensor::InsertOp insert) {
        if (!views->isGrown || !getSparseTensorEncoding(format->type).isIdentity())
          return false;
        memory.store(addressInLevels(insert.getIndices()), scalars.lookup(insert.getScalar()));
        return give({.sparse = views});
      })
      .Case([&](ExpandOp) {
        int64_t size = views->levelSizes.back();
        define(op->getResults(), {{.view = zeroed(size)},
                                  {.view = zeroed(size)},
                                  {.view = memory.allocate(size)},
                                  {arith::ConstantIndexOp::create(builder, 0)}});
        return true;
      })
      // The next `expand` clears the workspace.
      .Case([&](CompressOp compress) {
        Value row = addressInLevels(compress.getLvlCoords());
        memory.copy(tensors.lookup(compress.getValues()),
                    WordView::dense(row, 0, views->levelSizes.back()));
        return views->isGrown && give({.sparse = views});
      })
      .Case([&](ConvertOp convert) {
        auto plain = [](Type type) {
          SparseTensorEncodingAttr encoding = getSparseTensorEncoding(type);
          return encoding ? encoding.withoutImplicitVal() : encoding;
        };
        if (!views || getElementTypeOrSelf(convert) != format->type.getElementType())
          return false;
        if (isSparse(convert))
          return plain(convert.getType()) == plain(format->type) && give({.sparse = views});
        WordView dense = zeroed(dimensionsOf(*format, views->levelSizes));
        scatterLevel(*format, *views, 0, builder.word(0), memory.addressOf(dense), dense);
        return give({.view = dense});
      })
      .Default([](Operation *) { return false; });
}

} // namespace lockstep
