#include "reference/sparse/Storage.h"

#include "reference/Layout.h"

#include <numeric>

using llvm::ArrayRef;

namespace lockstep::sparse {
namespace {

bool isBefore(ArrayRef<int64_t> a, ArrayRef<int64_t> b) {
  return std::ranges::lexicographical_compare(a, b);
}

/// Builds the arrays level by level, keeping each entry's position at the level before.
class Packer {
public:
  Packer(const Format &format, const Entries &entries, Storage &storage)
      : format(format), entries(entries), storage(storage), positions(entries.size()) {}

  /// Returns why it cannot, or null.
  const char *addLevel(size_t index, bool leavesGaps) {
    const Level &level = format.levels[index];
    int64_t width = level.kind == Level::Dense ? storage.levelSizes[index] : level.stored;
    if (llvm::SaturatingMultiply<size_t>(count, width) > maxValueElements)
      return "its dense levels are too large";
    if (level.kind == Level::Dense) {
      for (auto [entry, position] : llvm::enumerate(positions))
        position = position * width + entries.at(entry)[index];
      count *= width;
      return nullptr;
    }
    if (level.kind == Level::Structured)
      return addStructured(level, index);
    if (level.hasPositions())
      addSegments(level, index, leavesGaps);
    std::vector<int64_t> &coordinates = storage.arrays[level.coordinates];
    coordinates.resize(count * level.stride);
    for (auto [entry, position] : llvm::enumerate(positions)) {
      if (entries.at(entry)[index] > format.maxCoordinate)
        return "a coordinate does not fit crdWidth";
      coordinates[position * level.stride + level.offset] = entries.at(entry)[index];
    }
    return level.hasPositions() && count > format.maxPosition ? "a position does not fit posWidth"
                                                              : nullptr;
  }

  void addValues() {
    storage.values.resize(count, format.endsLoose() ? Element::poison() : Element());
    for (auto [position, value] : llvm::zip(positions, entries.values))
      storage.values[position] = value;
  }

private:
  void addSegments(const Level &level, size_t index, bool leavesGaps) {
    // The singletons below share this level's positions.
    size_t length = 1;
    while (index + length < entries.rank && format.levels[index + length].kind == Level::Singleton)
      ++length;
    bool isLast = index + length == entries.rank;
    std::vector<int64_t> &bounds = storage.arrays[level.positions];
    if (level.kind == Level::Compressed)
      bounds.push_back(0);
    // `assemble` reads a loose level's last position, so that level needs a parent even if empty.
    bool keepsParent = leavesGaps && entries.size() == 0 &&
                       !llvm::is_contained(storage.levelSizes, 0) &&
                       llvm::any_of(llvm::drop_begin(format.levels, index + 1),
                                    [](const Level &below) { return below.kind == Level::Loose; });
    bool hasGaps = leavesGaps && level.kind == Level::Loose && index + 1 == entries.rank;
    int64_t next = 0;
    for (size_t parent = 0, entry = 0; int64_t(parent) < count; ++parent) {
      auto isChild = [&] { return entry < entries.size() && positions[entry] == int64_t(parent); };
      next += hasGaps && isChild();
      if (level.kind == Level::Loose)
        bounds.push_back(next);
      for (size_t first = entry; isChild(); ++entry) {
        next +=
            entry == first || isLast ||
            entries.at(entry).slice(index, length) != entries.at(entry - 1).slice(index, length);
        positions[entry] = next - 1;
      }
      next += keepsParent && parent == 0;
      bounds.push_back(next);
    }
    count = next;
  }

  /// A group with too few entries stores zeros at its first free coordinates.
  const char *addStructured(const Level &level, size_t index) {
    std::vector<int64_t> &coordinates = storage.arrays[level.coordinates];
    for (size_t parent = 0, entry = 0; int64_t(parent) < count; ++parent) {
      size_t end = entry;
      while (end < entries.size() && positions[end] == int64_t(parent))
        ++end;
      int64_t spare = level.stored - int64_t(end - entry);
      if (spare < 0)
        return "a group of a structured level has too many entries";
      for (int64_t at = 0; at < storage.levelSizes[index]; ++at) {
        bool isGiven = entry < end && entries.at(entry)[index] == at;
        if (isGiven)
          positions[entry++] = int64_t(coordinates.size());
        if (isGiven || spare-- > 0)
          coordinates.push_back(at);
      }
    }
    count *= level.stored;
    return int64_t(coordinates.size()) == count ? nullptr : "a structured level is too small";
  }

  const Format &format;
  const Entries &entries;
  Storage &storage;
  std::vector<int64_t> positions;
  /// The number of positions.
  int64_t count = 1;
};

void collect(const Format &format, const Storage &storage, size_t index, int64_t parent, Dims &at,
             Entries &entries) {
  if (index == at.size())
    return entries.append(at, storage.values[parent]);
  const Level &level = format.levels[index];
  int64_t width =
      level.kind == Level::Dense ? storage.levelSizes[index] : std::max<int64_t>(level.stored, 1);
  int64_t first = parent * width;
  int64_t end = first + width;
  if (level.hasPositions()) {
    const int64_t *bounds =
        &storage.arrays[level.positions][parent << (level.kind == Level::Loose)];
    first = bounds[0];
    end = bounds[1];
  }
  for (int64_t position = first; position < end; ++position) {
    at[index] = level.kind == Level::Dense
                    ? position - first
                    : storage.arrays[level.coordinates][position * level.stride + level.offset];
    collect(format, storage, index + 1, position, at, entries);
  }
}

template <typename T>
bool cut(std::vector<T> &array, size_t size) {
  if (size > array.size())
    return false;
  array.resize(size);
  return true;
}

} // namespace

bool Entries::isSorted() const {
  for (size_t entry = 1; entry < size(); ++entry)
    if (!isBefore(at(entry - 1), at(entry)))
      return false;
  return true;
}

std::optional<size_t> Entries::sort() {
  if (isSorted())
    return std::nullopt;
  std::vector<size_t> order(size());
  std::iota(order.begin(), order.end(), 0);
  llvm::sort(order,
             [&](size_t a, size_t b) { return at(a) == at(b) ? a < b : isBefore(at(a), at(b)); });
  Entries sorted = {rank};
  for (size_t entry : order)
    sorted.append(at(entry), values[entry]);
  *this = std::move(sorted);
  for (size_t entry = 1; entry < size(); ++entry)
    if (at(entry - 1) == at(entry))
      return entry - 1;
  return std::nullopt;
}

void Entries::scatter(ArrayRef<int64_t> shape, llvm::MutableArrayRef<Element> elements) const {
  Dims strides = Strided::dense(shape).strides;
  for (auto [entry, value] : llvm::enumerate(values))
    elements[std::inner_product(strides.begin(), strides.end(), at(entry).begin(), int64_t(0))] =
        value;
}

Entries Entries::inLevels(const Format &format) const {
  Entries moved = {format.levels.size(), std::vector<int64_t>(size() * format.levels.size()),
                   values};
  for (size_t entry = 0; entry < size(); ++entry)
    format.toLevels(at(entry).data(), &moved.coordinates[entry * moved.rank]);
  return moved;
}

Entries Entries::inDimensions(const Format &format) const {
  size_t dimensions = format.type.getRank();
  Entries moved = {dimensions, std::vector<int64_t>(size() * dimensions), values};
  for (size_t entry = 0; entry < size(); ++entry)
    format.toDimensions(at(entry).data(), &moved.coordinates[entry * dimensions]);
  return moved;
}

llvm::Expected<Storage> Storage::pack(const Format &format, Dims levelSizes, const Entries &entries,
                                      bool leavesGaps) {
  Storage storage = {std::move(levelSizes)};
  storage.arrays.resize(format.arrays.size());
  Packer packer(format, entries, storage);
  for (size_t index = 0; index < format.levels.size(); ++index)
    if (const char *why = packer.addLevel(index, leavesGaps))
      return llvm::createStringError(why);
  packer.addValues();
  return storage;
}

bool Storage::trim(const Format &format) {
  size_t count = 1;
  for (auto [level, size] : llvm::zip(format.levels, levelSizes)) {
    if (level.hasPositions()) {
      std::vector<int64_t> &bounds = arrays[level.positions];
      bool isLoose = level.kind == Level::Loose;
      if (count > maxValueElements || !cut(bounds, isLoose ? 2 * count : count + 1))
        return false;
      for (size_t at = 0; at + 1 < bounds.size(); at += isLoose ? 2 : 1)
        if (bounds[at] < 0 || bounds[at] > bounds[at + 1])
          return false;
      count = bounds.empty() ? 0 : *llvm::max_element(bounds);
    } else if (level.kind != Level::Singleton) {
      count = llvm::SaturatingMultiply<size_t>(count, level.stored ? level.stored : size);
    }
    if (level.kind == Level::Dense)
      continue;
    std::vector<int64_t> &coordinates = arrays[level.coordinates];
    if (!cut(coordinates, llvm::SaturatingMultiply<size_t>(count, level.stride)))
      return false;
    for (size_t at = level.offset; at < coordinates.size(); at += level.stride)
      if (uint64_t(coordinates[at]) >= uint64_t(size))
        return false;
  }
  return cut(values, count);
}

Entries Storage::unpack(const Format &format) const {
  Entries entries = {format.levels.size()};
  entries.coordinates.reserve(values.size() * entries.rank);
  entries.values.reserve(values.size());
  Dims at(entries.rank);
  collect(format, *this, 0, 0, at, entries);
  return entries;
}

} // namespace lockstep::sparse
