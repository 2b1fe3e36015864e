#include "fuzz/libfuzzer/Feedback.h"

#include "fuzz/Choices.h"

#include <array>

extern "C" size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

namespace lockstep {

/// libFuzzer clears these before each input.
[[gnu::used, gnu::retain, gnu::section("__libfuzzer_extra_counters")]] alignas(
    64) static std::array<uint8_t, 1 << 17> counters;

void feedBack(llvm::ArrayRef<uint32_t> features) {
  for (uint32_t feature : features)
    counters[feature % counters.size()] = 1;
}

} // namespace lockstep

/// libFuzzer's own mutations keep most of a script, and with its start the program's target, types
/// and mix of ops. Since any bytes are a valid program, it also pays to keep only the start, which
/// may be nothing, and choose the rest anew.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity,
                                          unsigned seed) {
  lockstep::Choices choices(seed);
  if (choices.percent(40))
    return LLVMFuzzerMutate(data, size, capacity);
  size_t kept = choices.percent(65) ? 0 : choices.below(size + 1);
  size_t length = std::min<size_t>(capacity, kept + 8 + choices.below(lockstep::longestScript / 2));
  std::generate(data + std::min(kept, length), data + length,
                [&] { return uint8_t(choices.bits()); });
  return length;
}
