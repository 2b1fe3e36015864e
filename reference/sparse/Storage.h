// The arrays that hold a sparse tensor. Time and memory follow the stored entries.
#pragma once

#include "reference/sparse/Format.h"

#include "llvm/Support/Error.h"

#include <memory>

namespace lockstep::sparse {

/// A list of entries, with coordinates in dimensions or in levels.
struct Entries {
  size_t size() const { return values.size(); }
  llvm::ArrayRef<int64_t> at(size_t entry) const {
    return {coordinates.data() + entry * rank, rank};
  }
  void append(llvm::ArrayRef<int64_t> where, const Element &value) {
    coordinates.insert(coordinates.end(), where.begin(), where.end());
    values.push_back(value);
  }

  /// Whether the coordinates increase strictly, in lexicographic order.
  bool isSorted() const;
  /// Stable. Returns an entry whose coordinates the next one repeats, if there is one.
  std::optional<size_t> sort();

  /// Sets the elements at these entries, in a dense tensor.
  void scatter(llvm::ArrayRef<int64_t> shape, llvm::MutableArrayRef<Element> elements) const;

  /// From dimensions to levels, and back.
  Entries inLevels(const Format &format) const;
  Entries inDimensions(const Format &format) const;

  size_t rank = 0;
  std::vector<int64_t> coordinates;
  std::vector<Element> values;
};

struct Storage {
  /// Stores `entries`, which are in levels, in bounds and in the order of storage. Dense and
  /// structured levels add zeros. With `leavesGaps`, a loose last level has an unused position
  /// before each segment. Fails, saying why, if the format cannot hold them.
  static llvm::Expected<Storage> pack(const Format &format, Dims levelSizes, const Entries &entries,
                                      bool leavesGaps = false);

  /// Cuts each array to the part that is used. Returns false if one is too short, or if a position
  /// or a coordinate is out of bounds.
  bool trim(const Format &format);

  /// In levels, in the order of storage.
  Entries unpack(const Format &format) const;

  Dims levelSizes;
  /// As in `Format::arrays`.
  llvm::SmallVector<std::vector<int64_t>, 4> arrays;
  std::vector<Element> values;

  /// The memrefs of the arrays and then of the values, or poison until the run asks for them.
  mutable llvm::SmallVector<Element, 4> memrefs;
};

/// The value of a sparse tensor, but for its shape.
struct Contents {
  std::shared_ptr<const Storage> storage;
  /// Whether it started empty and can take insertions. Of `inserted`, which are in levels and which
  /// later values of the tensor share, the first `insertions` await a `load`.
  std::shared_ptr<Entries> inserted;
  size_t insertions = 0;
  /// Whether a compiler must store just these entries. If not, it may leave out those that are
  /// zero.
  bool isExact = true;
};

} // namespace lockstep::sparse
