// The unit that every value is made of.
#pragma once

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/ArrayRef.h"

#include <cstdint>
#include <vector>

namespace lockstep {

/// What one scalar may be: a bit pattern, a set of floats, or poison. The type is kept apart, in a
/// `Scalar`. A scalar wider than 64 bits spans consecutive elements, low word first, and the first
/// of them carries the state.
struct Element {
  enum State : uint8_t {
    /// Any value is allowed. Also stands for a value that the reference cannot bound.
    Poison = 1,
    /// A float that may be any NaN, besides the numbers of its interval.
    MaybeNaN = 2,
    /// A float that is exactly the NaN whose bits are in `word`.
    KnownNaN = 4,
    /// An integer that was cast from a wider carrier, whose bits are in `extra`.
    Carried = 8,
    /// With `Poison`: an integer that is not known, but is at most `extra` above `word`, counting
    /// modulo its width.
    Ranged = 16,
  };

  /// An integer's bits, zero-extended; or the lower end of a float interval, as a double.
  uint64_t word = 0;
  /// The upper end of a float interval.
  uint64_t extra = 0;
  uint8_t state = 0;

  static Element poison() { return {0, 0, Poison}; }
  bool isPoison() const { return state & Poison; }
};

/// The number of elements that a scalar of `width` bits spans.
inline unsigned elementsFor(unsigned width) { return (width + 63) / 64; }

llvm::APInt loadWideBits(const Element *from, unsigned width);
void storeWideBits(const llvm::APInt &bits, Element *to);

inline llvm::APInt loadBits(const Element *from, unsigned width) {
  if (LLVM_LIKELY(width <= 64))
    return llvm::APInt(width, from->word);
  return loadWideBits(from, width);
}

inline void storeBits(const llvm::APInt &bits, Element *to) {
  if (LLVM_UNLIKELY(!bits.isSingleWord()))
    return storeWideBits(bits, to);
  to->word = bits.getZExtValue();
  to->state = 0;
}

/// The arguments or the results of many calls of one function: a row per call, each row holding the
/// elements of all its values in order.
class Rows {
public:
  size_t size() const { return count; }
  bool empty() const { return count == 0; }

  llvm::ArrayRef<Element> operator[](size_t row) const {
    return llvm::ArrayRef(elements).slice(row * width, width);
  }

  /// Every row must be as long as the first.
  void append(llvm::ArrayRef<Element> row) {
    width = row.size();
    for (const Element &element : row)
      elements.push_back(element);
    ++count;
  }

  void reserve(size_t rows, size_t rowWidth) { elements.reserve(rows * rowWidth); }

private:
  std::vector<Element> elements;
  size_t width = 0;
  size_t count = 0;
};

} // namespace lockstep
