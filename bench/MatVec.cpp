#include "bench/MatVec.h"

#include "bench/Measure.h"
#include "fuzz/Report.h"

#include "llvm/Support/FormatVariadic.h"

namespace lockstep::bench {
namespace {

constexpr unsigned entries = 1'000'000;
constexpr unsigned columns = 100'000;
constexpr unsigned fewProducts = 10;
constexpr unsigned manyProducts = 410;
constexpr unsigned rounds = 3;

/// Takes the rows, their number plus one, the entries of each, the products to compute, and then
/// the entries and columns. A row's entries are spread evenly, from a column that depends on the
/// row.
constexpr llvm::StringLiteral source = R"(
#CSR = #sparse_tensor.encoding<{{map = (i, j) -> (i : dense, j : compressed), posWidth = 32, crdWidth = 32}>
!A = tensor<{0}x{5}xf32, #CSR>
func.func @product(%a: !A, %x: tensor<{5}xf32>, %y: tensor<{0}xf32>) -> tensor<{0}xf32>
    attributes {{no_inline} {{
  %r = linalg.matvec ins(%a, %x : !A, tensor<{5}xf32>) outs(%y : tensor<{0}xf32>) -> tensor<{0}xf32>
  return %r : tensor<{0}xf32>
}
func.func @main() -> f32 {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %products = arith.constant {3} : index
  %one = arith.constant 1.0 : f32
  %positions = tensor.generate {{
  ^bb0(%row: index):
    %at = affine.apply affine_map<(row) -> (row * {2})>(%row)
    %narrow = arith.index_cast %at : index to i32
    tensor.yield %narrow : i32
  } : tensor<{1}xi32>
  %coordinates = tensor.generate {{
  ^bb0(%at: index):
    %column = affine.apply affine_map<(at) -> ((at mod {2}) * ({5} floordiv {2})
        + ((at floordiv {2}) * 7919) mod ({5} floordiv {2}))>(%at)
    %narrow = arith.index_cast %column : index to i32
    tensor.yield %narrow : i32
  } : tensor<{4}xi32>
  %values = tensor.splat %one : tensor<{4}xf32>
  %x = tensor.splat %one : tensor<{5}xf32>
  %start = tensor.splat %one : tensor<{0}xf32>
  %a = sparse_tensor.assemble (%positions, %coordinates), %values
      : (tensor<{1}xi32>, tensor<{4}xi32>), tensor<{4}xf32> to !A
  %end = scf.for %i = %c0 to %products step %c1 iter_args(%y = %start) -> tensor<{0}xf32> {{
    %next = func.call @product(%a, %x, %y) : (!A, tensor<{5}xf32>, tensor<{0}xf32>) -> tensor<{0}xf32>
    scf.yield %next : tensor<{0}xf32>
  }
  %first = tensor.extract %end[%c0] : tensor<{0}xf32>
  return %first : f32
})";

double timeProgram(llvm::StringRef sparsifier, unsigned perRow, unsigned count) {
  std::string input = scratchPath("matvec.mlir");
  std::string lowered = scratchPath("matvec-lowered.mlir");
  unsigned rows = entries / perRow;
  llvm::cantFail(writeFile(
      input,
      llvm::formatv(source.str().c_str(), rows, rows + 1, perRow, count, entries, columns).str()));
  Usage compile = launch({LOCKSTEP_BUILD_DIR "/bin/lockstep-opt", input, "-o", lowered,
                          ("--" + sparsifier + " enable-runtime-library=false").str()});
  double best = INFINITY;
  for (unsigned round = 0; round < rounds; ++round) {
    Usage run = launch({LLVM_TOOLS_DIR "/mlir-runner", "-O3", lowered});
    if (compile.status != 0 || run.status != 0)
      llvm::reportFatalUsageError("the matrix-vector product fails with " + sparsifier);
    best = std::min(best, run.cpuSeconds);
  }
  return best;
}

} // namespace

double timeMatVec(llvm::StringRef sparsifier, unsigned perRow) {
  // The short run has the same cost of compiling and of building the matrix.
  return (timeProgram(sparsifier, perRow, manyProducts) -
          timeProgram(sparsifier, perRow, fewProducts)) /
         (manyProducts - fewProducts);
}

} // namespace lockstep::bench
