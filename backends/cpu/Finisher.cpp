#include "backends/cpu/Finisher.h"

#include "backends/Finishing.h"
#include "reference/sparse/Format.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;

namespace lockstep {
namespace {

/// The sparsifier hands its buffers over as tensors, but does not say so, as bufferization asks.
/// So does any code that only returns the tensor.
void markHandedOver(ModuleOp module, bool isSparsified) {
  module->walk([&](bufferization::ToTensorOp op) {
    if (!isSparsified && !llvm::all_of(op->getUsers(), llvm::IsaPred<func::ReturnOp>))
      return;
    op.setRestrict(true);
    op.setWritable(true);
  });
}

class Finisher {
public:
  Finisher(OwningOpRef<ModuleOp> &module, Compiler &compiler)
      : module(module), compiler(compiler), census(*module) {}

  void finish(const Signature &signature) {
    bool hasBuffers = census.hasTensors || census.has("memref") || census.has("affine");
    if (census.hasSparseTensors || census.has("sparse_tensor"))
      lowerSparseTensors();
    lowerTensors();
    lower({"spirv."}, "lockstep-spirv-to-llvm");
    lower({"vector.transfer_", "vector.print"}, "convert-vector-to-scf");
    lower({"affine.delinearize_index", "affine.linearize_index"}, "affine-expand-index-ops");
    lower({"affine."}, "lower-affine");
    lower({"math.ipowi", "math.fpowi"}, "convert-math-to-funcs");
    lower({"scf."}, "convert-scf-to-cf{allow-pattern-rollback=false}");
    lower({"math."}, "convert-math-to-llvm{approximate-log1p=false}");
    lower({"math."}, "convert-math-to-libm");
    lower({"vector."}, "convert-vector-to-llvm");
    // One conversion needs no casts between its parts, but has no option for the width of `index`.
    if (hasBuffers && signature.indexWidth != 32)
      run("convert-to-llvm{filter-dialects=memref,arith,index,func,cf,ub "
          "allow-pattern-rollback=false}");
    else
      convertEachDialect(signature.indexWidth == 32 ? "{index-bitwidth=32}" : "");
    lower({"builtin.unrealized_conversion_cast"}, "reconcile-unrealized-casts");
  }

  std::string passes;
  std::optional<CompileFailure> failure;

private:
  void lowerSparseTensors() {
    bool hasKernels = false;
    // Most sparsified programs need only the last steps.
    bool isStaged = true;
    module->walk([&](Operation *op) {
      StringRef name = op->getName().getStringRef();
      if (!sparse::hasSparse(op->getOperandTypes()) && !sparse::hasSparse(op->getResultTypes()))
        return;
      hasKernels |= name.starts_with("linalg.");
      isStaged &= !name.starts_with("tensor.") &&
                  !llvm::is_contained({"convert", "concatenate", "foreach", "crd_translate"},
                                      op->getName().stripDialect());
    });
    if (census.hasSparseTensors)
      markHandedOver(*module, /*isSparsified=*/true);
    if (hasKernels)
      run("linalg-generalize-named-ops,sparsification-and-bufferization");
    else if (!isStaged)
      run("func.func(stage-sparse-ops),lower-sparse-ops-to-foreach{enable-runtime-library=false},"
          "sparse-reinterpret-map{scope=except-generic},func.func(lower-sparse-foreach-to-scf)");
    if (!hasKernels && census.hasSparseTensors)
      run("sparse-tensor-codegen");
    lower({"sparse_tensor.push_back", "sparse_tensor.sort"}, "sparse-buffer-rewrite");
    run("sparse-storage-specifier-to-llvm");
  }

  /// To loops over buffers.
  void lowerTensors() {
    lower({"memref.realloc"}, "expand-realloc");
    lower({"tosa."}, "lockstep-tosa-to-linalg");
    if (census.hasOpsLike("bufferization.to_tensor") && !failure)
      markHandedOver(*module, /*isSparsified=*/false);
    if (census.hasTensors)
      run("convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries "
          "allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map}");
    lower({"bufferization.dealloc"}, "bufferization-lower-deallocations");
    lower({"bufferization.clone"}, "convert-bufferization-to-memref");
    lower({"linalg."}, "convert-linalg-to-loops");
    lower({"memref.subview", "memref.expand_shape", "memref.collapse_shape"},
          "expand-strided-metadata");
  }

  void convertEachDialect(const std::string &options) {
    lower({"memref."}, "finalize-memref-to-llvm" + options);
    lower({"arith."}, "convert-arith-to-llvm" + options);
    lower({"index."}, "convert-index-to-llvm" + options);
    lower({"func."}, "convert-func-to-llvm" + options);
    lower({"cf."}, "convert-cf-to-llvm" + options);
    lower({"ub."}, "convert-ub-to-llvm" + options);
  }

  /// Runs `pipeline` if the name of some op starts with one of `prefixes`.
  void lower(ArrayRef<StringRef> prefixes, StringRef pipeline) {
    if (llvm::any_of(prefixes, [&](StringRef prefix) { return census.hasOpsLike(prefix); }))
      run(pipeline);
  }

  void run(StringRef pipeline) {
    if (failure)
      return;
    passes.append(passes.empty() ? "" : ",").append(pipeline);
    failure = compiler.compile(module, pipeline);
    if (!failure)
      census = Census(*module);
  }

  OwningOpRef<ModuleOp> &module;
  Compiler &compiler;
  Census census;
};

} // namespace

std::optional<CompileFailure> finishToLLVM(OwningOpRef<ModuleOp> &module,
                                           const Signature &signature, Compiler &compiler,
                                           std::string *used) {
  Finisher finisher(module, compiler);
  finisher.finish(signature);
  if (used)
    *used = "builtin.module(" + finisher.passes + ")";
  return finisher.failure;
}

} // namespace lockstep
