#include "bench/SparseProduct.h"

#include "fuzz/Choices.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

namespace lockstep::bench {

std::string sparseProduct() {
  return R"(
!matrix = tensor<?x?xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>
func.func @product(%a: !matrix, %x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.matvec ins(%a, %x : !matrix, tensor<?xf32>) outs(%y : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
)";
}

std::string randomMatrix(int64_t size, int64_t entries) {
  Choices choices(1);
  std::string text;
  llvm::raw_string_ostream stream(text);
  stream << "%%MatrixMarket matrix coordinate real general\n"
         << size << ' ' << size << ' ' << entries << '\n';
  int64_t mean = entries / size;
  int64_t length = 0;
  for (int64_t row = 0; row < size; ++row) {
    length = row % 2 ? 2 * mean - length : choices.between(0, 2 * mean);
    for (int64_t at = 0; at < length; ++at)
      stream << row + 1 << ' ' << at * (size / length) + choices.between(1, size / length) << ' '
             << llvm::format("%.6f\n", 2 * choices.fraction() - 1);
  }
  return text;
}

} // namespace lockstep::bench
