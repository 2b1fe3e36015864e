// Takes structs and arrays apart, since LLVM's fast instruction selector has none.
#pragma once

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace lockstep {

/// Passing a struct is slow, and hides where its members come from.
void inlineGiversOfStructs(llvm::Module &module);

/// Has `function` load, store and pass on the members of its aggregates one by one.
void splitAggregates(llvm::Function &function);

} // namespace lockstep
