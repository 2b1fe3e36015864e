// The hooks that libFuzzer finds in a program that links this file.
#pragma once

#include "llvm/ADT/ArrayRef.h"

namespace lockstep {

/// Few programs take more choices than this many bytes hold.
constexpr size_t longestScript = 2048;

/// Tells libFuzzer that the current input has these features. Call it from the fuzz target.
void feedBack(llvm::ArrayRef<uint32_t> features);

} // namespace lockstep
