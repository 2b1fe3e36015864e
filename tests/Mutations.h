// Damages text at random, for testing parsers.
#pragma once

#include "fuzz/Choices.h"

#include <string>

namespace lockstep {

/// `text` with a few bytes changed, dropped, repeated or cut off.
inline std::string mutate(std::string text, Choices &choices) {
  for (uint64_t count = 1 + choices.below(4); count > 0 && !text.empty(); --count) {
    size_t at = choices.below(text.size());
    size_t other = choices.below(text.size());
    switch (choices.below(5)) {
    case 0:
      text[at] = char(choices.bits());
      break;
    case 1:
      text[at] = text[other];
      break;
    case 2:
      text.erase(at, choices.below(4));
      break;
    case 3:
      text.insert(at, text.substr(other, choices.below(12)));
      break;
    default:
      text.resize(std::max(at, other));
    }
  }
  return text;
}

} // namespace lockstep
