#include "fuzz/StoredSets.h"

#include "reference/Values.h"

using namespace mlir;

namespace lockstep {
namespace {

constexpr size_t largeTensor = 1 << 14;
/// The most coordinates under one parent, in a large tensor.
constexpr int64_t longRow = 129;

class SetDrawer {
public:
  SetDrawer(const sparse::Format &format, Choices &choices)
      : entries{format.levels.size()}, format(format), choices(choices),
        sizes(*format.levelSizes(format.type.getShape())), at(sizes.size()),
        room(maxDrawnEntries(format)), isLarge(countOf(sizes) > largeTensor),
        isFull(choices.percent(12)) {
    if (!choices.percent(6))
      drawLevel(0);
  }

  /// In levels, and sorted.
  sparse::Entries entries;

private:
  int64_t drawLength(int64_t size, bool isLast) {
    if (isFull || choices.percent(isLast ? 12 : 60))
      return size;
    if (!isLast || choices.percent(40))
      return choices.between(0, size);
    return std::min(size, (int64_t(1) << choices.between(0, llvm::Log2_64(size | 1))) +
                              choices.between(-1, 1));
  }

  void drawLevel(size_t index) {
    if (index == at.size())
      return entries.append(at, {});
    const sparse::Level &level = format.levels[index];
    int64_t size = sizes[index];
    if (level.kind != sparse::Level::Dense && size > format.maxCoordinate)
      size = format.maxCoordinate + 1;
    int64_t length = drawLength(level.stored ? std::min(level.stored, size)
                                : isLarge    ? std::min(size, longRow)
                                             : size,
                                index + 1 == at.size());
    for (int64_t coordinate : sample(length, size)) {
      at[index] = coordinate;
      if (entries.size() < room)
        drawLevel(index + 1);
    }
  }

  /// `count` numbers below `size`, in order.
  SmallVector<int64_t, 64> sample(int64_t count, int64_t size) {
    SmallVector<int64_t, 64> picked;
    if (size > 8 * longRow) {
      // One from each of `count` stretches.
      for (int64_t stretch = 0; stretch < count; ++stretch)
        picked.push_back(size - 1 - (count - 1 - stretch) * (size / count) -
                         int64_t(choices.below(size / count)));
      return picked;
    }
    for (int64_t each = 0; count > 0; ++each)
      if (count == size - each || int64_t(choices.below(size - each)) < count) {
        picked.push_back(each);
        --count;
      }
    return picked;
  }

  const sparse::Format &format;
  Choices &choices;
  Dims sizes;
  Dims at;
  size_t room;
  bool isLarge;
  bool isFull;
};

} // namespace

size_t maxDrawnEntries(const sparse::Format &format) {
  // A gap takes a position too.
  size_t positions =
      format.isAllDense() ? SIZE_MAX : format.maxPosition / (format.endsLoose() ? 2 : 1);
  return std::min({countOf(format.type.getShape()), largeTensor, positions});
}

void drawSparse(const sparse::Format &format, TupleType type, const Layout &layout,
                Choices &choices, function_ref<void(const Run &, Element *)> drawValues,
                MutableArrayRef<Element> to) {
  sparse::Entries entries = SetDrawer(format, choices).entries;
  Scalar scalar = layout.scalarOf(format.type);
  if (entries.size() > 0)
    drawValues({scalar, entries.size()}, entries.values.data());
  bool storesZeros = choices.percent(25);
  for (Element &value : entries.values) {
    if (format.explicitValue)
      llvm::consumeError(fromAttribute(format.explicitValue, scalar.type, layout, value));
    else if (storesZeros && choices.percent(30))
      value = {};
  }
  llvm::cantFail(sparse::writePacked(format, type, entries, layout, to));
}

} // namespace lockstep
