// A pass that turns arithmetic with a power of two into shifts and masks. One of its patterns is
// wrong on purpose; docs/your-compiler.md shows how Lockstep finds it.
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

using namespace mlir;

namespace {

/// Rewrites `x Op 2^k` on scalars as `x Cheaper operandFor(2^k)`.
template <typename Op, typename Cheaper>
struct ByPowerOfTwo : OpRewritePattern<Op> {
  using OpRewritePattern<Op>::OpRewritePattern;

  virtual uint64_t operandFor(const APInt &power) const { return power.logBase2(); }

  LogicalResult matchAndRewrite(Op op, PatternRewriter &rewriter) const override {
    APInt power;
    if (!op.getType().isInteger() || !matchPattern(op.getRhs(), m_ConstantInt(&power)) ||
        !power.isPowerOf2() || power.isNegative() || power.getActiveBits() > 63)
      return failure();
    Value operand = arith::ConstantIntOp::create(rewriter, op.getLoc(), op.getType(),
                                                 int64_t(operandFor(power)));
    rewriter.replaceOpWithNewOp<Cheaper>(op, op.getLhs(), operand);
    return success();
  }
};

struct MultiplyByShifting : ByPowerOfTwo<arith::MulIOp, arith::ShLIOp> {
  using ByPowerOfTwo::ByPowerOfTwo;
};

struct RemainderByMasking : ByPowerOfTwo<arith::RemUIOp, arith::AndIOp> {
  using ByPowerOfTwo::ByPowerOfTwo;
  uint64_t operandFor(const APInt &power) const override { return power.getZExtValue() - 1; }
};

/// The bug: a division rounds toward zero, and a shift toward minus infinity.
struct DivideByShifting : ByPowerOfTwo<arith::DivSIOp, arith::ShRSIOp> {
  using ByPowerOfTwo::ByPowerOfTwo;
};

struct StrengthReduction : PassWrapper<StrengthReduction, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(StrengthReduction)

  StringRef getArgument() const override { return "reduce-strength"; }

  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    patterns.add<MultiplyByShifting, RemainderByMasking, DivideByShifting>(&getContext());
    walkAndApplyPatterns(getOperation(), std::move(patterns));
  }
};

} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "StrengthReduction", "1",
          [] { PassRegistration<StrengthReduction>(); }};
}
