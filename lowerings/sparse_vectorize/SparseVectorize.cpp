#include "lowerings/sparse_vectorize/SparseVectorize.h"

#include "lowerings/Passes.h"
#include "lowerings/sparse_vectorize/Widening.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;

namespace lockstep {

using namespace sparse_vectorize;

namespace {

/// Only these loops may have their float sums reordered, and are known to run over one segment of a
/// level.
bool isFromSparsifier(Operation *loop) { return loop->hasAttr("Emitted from"); }

class VectorizeLoop : public OpRewritePattern<scf::ForOp> {
public:
  VectorizeLoop(MLIRContext *context, const SparseVectorizeOptions &options)
      : OpRewritePattern(context), options(options) {
    setDebugName("LockstepVectorizeLoop");
  }

  LogicalResult matchAndRewrite(scf::ForOp loop, PatternRewriter &rewriter) const override {
    if (!isFromSparsifier(loop))
      return failure();
    llvm::Expected<Plan> plan = makePlan(loop);
    if (!plan)
      return rewriter.notifyMatchFailure(loop, llvm::toString(plan.takeError()));
    widen(*plan, options, rewriter);
    return success();
  }

private:
  SparseVectorizeOptions options;
};

/// Whether `loop` has no loop of the sparsifier in it, and no vectors.
bool isInnermostAndScalar(Operation *loop) {
  WalkResult result = loop->walk([&](Operation *op) {
    return (op != loop && isFromSparsifier(op)) ||
                   llvm::any_of(op->getResultTypes(), llvm::IsaPred<VectorType>)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  });
  return !result.wasInterrupted();
}

void remarkOnScalarLoops(Operation *root) {
  root->walk([](Operation *op) {
    if (!isFromSparsifier(op) || !isInnermostAndScalar(op))
      return;
    std::string reason = isa<scf::WhileOp>(op) ? "it merges coordinates, one step at a time"
                                               : "it is not an scf.for";
    if (auto loop = dyn_cast<scf::ForOp>(op))
      reason = llvm::toString(makePlan(loop).takeError());
    emitRemark(op->getLoc(), "this loop stays scalar: " + reason);
  });
}

class SparseVectorizePass : public PassWrapper<SparseVectorizePass, OperationPass<>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SparseVectorizePass)

  explicit SparseVectorizePass(const SparseVectorizeOptions &options) {
    vectorLength = options.vectorLength;
    enableVLAVectorization = options.enableVLAVectorization;
    enableSIMDIndex32 = options.enableSIMDIndex32;
  }
  SparseVectorizePass(const SparseVectorizePass &other) : PassWrapper(other) {}

  StringRef getName() const override { return "LockstepSparseVectorize"; }
  StringRef getArgument() const override { return "lockstep-sparse-vectorize"; }
  StringRef getDescription() const override { return "Vectorize the loops of the sparsifier"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registerSparseVectorizeDialects(registry);
  }

  LogicalResult initialize(MLIRContext *context) override {
    RewritePatternSet set(context);
    populateSparseVectorizePatterns(set, {vectorLength, enableVLAVectorization, enableSIMDIndex32});
    patterns = std::move(set);
    return success();
  }

  void runOnOperation() override {
    if (vectorLength == 0)
      return markAllAnalysesPreserved();
    GreedyRewriteConfig config;
    config.setRegionSimplificationLevel(GreedySimplifyRegionLevel::Disabled);
    // The IR is right after every step, so stopping short of a fixed point is no failure.
    (void)applyPatternsGreedily(getOperation(), patterns, config);
    if (remarks)
      remarkOnScalarLoops(getOperation());
  }

private:
  Option<unsigned> vectorLength{*this, "vl",
                                llvm::cl::desc("The number of lanes; 0 turns the pass off")};
  Option<bool> enableVLAVectorization{*this, "enable-vla-vectorization",
                                      llvm::cl::desc("Use scalable vectors")};
  Option<bool> enableSIMDIndex32{*this, "enable-simd-index32",
                                 llvm::cl::desc("Assume that 32-bit coordinates are below 2^31")};
  Option<bool> remarks{*this, "remarks",
                       llvm::cl::desc("Say why each innermost loop that stays scalar does so")};
  FrozenRewritePatternSet patterns;
};

} // namespace

void registerSparseVectorizeDialects(DialectRegistry &registry) {
  registry.insert<affine::AffineDialect, arith::ArithDialect, memref::MemRefDialect,
                  scf::SCFDialect, vector::VectorDialect>();
}

void populateSparseVectorizePatterns(RewritePatternSet &patterns,
                                     const SparseVectorizeOptions &options) {
  if (options.vectorLength > 0)
    patterns.add<VectorizeLoop>(patterns.getContext(), options);
}

std::unique_ptr<Pass> createSparseVectorizePass(const SparseVectorizeOptions &options) {
  return std::make_unique<SparseVectorizePass>(options);
}

} // namespace lockstep
