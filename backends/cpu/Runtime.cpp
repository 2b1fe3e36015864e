#include "backends/cpu/Runtime.h"

#include "backends/cpu/Calls.h"
#include "reference/scalar/Functions.h"

#include "mlir/ExecutionEngine/SparseTensorRuntime.h"

#include "llvm/ADT/DenseSet.h"

namespace lockstep {
namespace {

void release(void *) {}

llvm::DenseSet<void *> &sparseTensors() {
  static llvm::DenseSet<void *> tensors;
  return tensors;
}

template <typename... Arguments>
auto recording(void *(* /*like*/)(Arguments...)) {
  return +[](Arguments... arguments) {
    void *tensor = _mlir_ciface_newSparseTensor(arguments...);
    // Sorting in place gives the same tensor back.
    sparseTensors().insert(tensor);
    return tensor;
  };
}

/// The compiler's run-time library has these only from GCC 13 on. The result travels in the low
/// bits of a float register.
template <typename T>
float truncateToBfloat(T value) {
  const FloatFormat &format = *FloatFormat::get(llvm::APFloat::BFloat());
  return std::bit_cast<float>(uint32_t(format.encode(format.roundToNearest(value))));
}

/// glibc's is up to 4 ULP off, where the reference allows OpenCL's 2.
double cubeRoot(double value) { return double(std::cbrt(static_cast<long double>(value))); }

template <typename Function>
RuntimeSymbol symbol(llvm::StringRef name, Function *function) {
  return {name, reinterpret_cast<void *>(function)};
}

} // namespace

llvm::ArrayRef<RuntimeSymbol> runtimeSymbols() {
  static const std::array symbols = {
      symbol("malloc", allocateForCall),
      symbol("free", release),
      symbol("_mlir_ciface_newSparseTensor", recording(_mlir_ciface_newSparseTensor)),
      symbol("delSparseTensor", release),

      symbol("cbrt", cubeRoot),
      symbol("__truncsfbf2", truncateToBfloat<float>),
      symbol("__truncdfbf2", truncateToBfloat<double>),
  };
  return symbols;
}

void freeSparseTensors() {
  llvm::for_each(sparseTensors(), delSparseTensor);
  sparseTensors().clear();
}

bool isCallable(llvm::StringRef name) {
  // Of the sparse runtime library, what neither reads nor writes a file.
  llvm::StringRef bare = name;
  bare.consume_front("_mlir_ciface_");
  for (const char *stem :
       {"newSparseTensor", "sparseValues", "sparsePositions", "sparseCoordinates", "sparseLvlSize",
        "sparseDimSize", "lexInsert", "expInsert", "endLexInsert"})
    if (bare.starts_with(stem))
      return true;
  auto isMath = [](llvm::StringRef each) { return functionNamed(each) || each == "atan2"; };
  return llvm::is_contained({"malloc", "free", "memrefCopy", "delSparseTensor", "puts", "abort"},
                            name) ||
         isMath(name) || (name.ends_with("f") && isMath(name.drop_back()));
}

} // namespace lockstep
