// The one stream of choices that drives a generator.
#pragma once

#include "llvm/ADT/ArrayRef.h"

#include <cstdint>

namespace lockstep {

/// Gives the same choices for the same seed or bytes, on every machine.
class Choices {
public:
  explicit Choices(uint64_t seed) : state(seed) {}

  /// Reads each choice from `bytes`, so that a coverage-guided fuzzer can steer. When they run out,
  /// it goes on with the first eight as a seed, so that short inputs do not all end alike.
  explicit Choices(llvm::ArrayRef<uint8_t> bytes) : bytes(bytes) { state = Choices(*this).take(8); }

  uint64_t bits() { return bytes.empty() ? advance() : take(8); }

  /// A number from 0 to `count` - 1.
  uint64_t below(uint64_t count) {
    if (LLVM_UNLIKELY(!bytes.empty()))
      return take(count <= 256 ? 1 : 8) % count;
    return uint64_t((static_cast<unsigned __int128>(advance()) * count) >> 64);
  }

  /// A number from `lo` to `hi`, both included.
  int64_t between(int64_t lo, int64_t hi) { return lo + int64_t(below(hi - lo + 1)); }
  bool percent(unsigned chance) { return below(100) < chance; }
  /// A number in [0, 1).
  double fraction() { return double(bits() >> 11) * 0x1p-53; }

  template <typename Range>
  auto pick(const Range &options) {
    return *(std::begin(options) + below(std::size(options)));
  }
  template <typename T>
  T pick(std::initializer_list<T> options) {
    return options.begin()[below(options.size())];
  }

  /// A seed for a stream of its own.
  static uint64_t derive(uint64_t seed, uint64_t salt) {
    return Choices(Choices(seed).bits() ^ salt).bits();
  }

private:
  /// SplitMix64.
  uint64_t advance() {
    uint64_t z = state += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  uint64_t take(size_t count) {
    uint64_t value = 0;
    for (; count > 0 && !bytes.empty(); --count, bytes = bytes.drop_front())
      value = value << 8 | bytes.front();
    return value;
  }

  uint64_t state = 0;
  llvm::ArrayRef<uint8_t> bytes;
};

} // namespace lockstep
