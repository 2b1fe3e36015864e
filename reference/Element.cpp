#include "reference/Element.h"

#include "llvm/ADT/SmallVector.h"

namespace lockstep {

llvm::APInt loadWideBits(const Element *from, unsigned width) {
  llvm::SmallVector<uint64_t> words;
  for (unsigned i = 0; i < elementsFor(width); ++i)
    words.push_back(from[i].word);
  return llvm::APInt(width, words);
}

void storeWideBits(const llvm::APInt &bits, Element *to) {
  for (unsigned i = 0; i < bits.getNumWords(); ++i)
    to[i] = {bits.getRawData()[i]};
}

} // namespace lockstep
