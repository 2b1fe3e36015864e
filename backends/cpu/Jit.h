// Machine code for LLVM modules, in this process.
#pragma once

#include "backends/cpu/Entry.h"

#include "llvm/Support/Error.h"

#include <memory>
#include <vector>

namespace llvm {
class DataLayout;
class Module;
} // namespace llvm

namespace lockstep {

class Jit {
public:
  /// For the host's processor, at -O2 if `optimize` and else at -O0.
  static llvm::Expected<std::unique_ptr<Jit>> create(bool optimize);
  ~Jit();

  const llvm::DataLayout &dataLayout() const;
  std::string describe() const;

  /// Compiles `module` and finds the functions `names`. Those found before may no longer be called.
  llvm::Expected<std::vector<EntryPoint>> load(llvm::Module &module,
                                               llvm::ArrayRef<std::string> names);

private:
  struct State;
  explicit Jit(std::unique_ptr<State> state);

  std::unique_ptr<State> state;
};

} // namespace lockstep
