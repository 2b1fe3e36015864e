// Numeric conversions, bit casts and GL's packing ops. Bit casts assume a little-endian target.

#include "lowerings/spirv_to_llvm/Rules.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace lockstep::spirv_to_llvm {
namespace {

using LLVM::FCmpPredicate;
using spirv::FPRoundingMode;

FPRoundingMode roundingMode(LLVMBuilder &b, FPRoundingMode fallback) {
  auto mode = b.op->getAttrOfType<spirv::FPRoundingModeAttr>("fp_rounding_mode");
  return mode ? mode.getValue() : fallback;
}

LogicalResult checkNotSaturating(LLVMBuilder &b) {
  return b.op->hasAttr("saturated_conversion") ? b.decline("saturation is not supported")
                                               : success();
}

/// Converts between integers and floats with an LLVM op that rounds as `mode` says.
template <FPRoundingMode mode>
LogicalResult lowerNumericCast(LLVMBuilder &b) {
  if (roundingMode(b, mode) != mode)
    return b.decline("only the default rounding mode is supported");
  return failed(checkNotSaturating(b)) ? failure() : lowerDirectly(b);
}

template <bool isSigned>
LogicalResult lowerResize(LLVMBuilder &b) {
  if (failed(checkNotSaturating(b)))
    return failure();
  return b.replace(b.resize(b.operands[0], elementWidth(b.resultType()), isSigned));
}

/// LLVM rounds to nearest. A directed mode moves that result by at most one step, and neighbouring
/// floats of one sign have neighbouring bit patterns.
LogicalResult lowerFConvert(LLVMBuilder &b) {
  Value x = b.operands[0];
  Type type = b.resultType();
  unsigned width = elementWidth(type);
  Value nearest = b.convertFloat(x, getElementTypeOrSelf(type));
  FPRoundingMode mode = roundingMode(b, FPRoundingMode::RTE);
  if (mode == FPRoundingMode::RTE || width > elementWidth(x.getType()))
    return b.replace(nearest);

  Value exact = b.convertFloat(x, b.rewriter.getF64Type());
  Value rounded = b.convertFloat(nearest, b.rewriter.getF64Type());
  Value magnitude = b.apply<LLVM::FAbsOp>(exact);
  Value isTooLarge = b.compare(FCmpPredicate::ogt, b.apply<LLVM::FAbsOp>(rounded), magnitude);
  Value bits = b.emit<LLVM::BitcastOp>(b.intType(type, width), nearest);
  bits = b.apply<LLVM::SubOp>({bits, b.resize(isTooLarge, width, /*isSigned=*/false)});
  if (mode != FPRoundingMode::RTZ) {
    FCmpPredicate outward = mode == FPRoundingMode::RTP ? FCmpPredicate::ogt : FCmpPredicate::olt;
    Value step = b.apply<LLVM::AndOp>({b.compare(FCmpPredicate::one, rounded, exact),
                                       b.compare(outward, x, b.floatConstant(x.getType(), 0))});
    bits = b.apply<LLVM::AddOp>({bits, b.resize(step, width, /*isSigned=*/false)});
  }
  return b.replace(b.emit<LLVM::BitcastOp>(type, bits));
}

LogicalResult lowerBitcast(LLVMBuilder &b) {
  Value x = b.operands[0];
  Type type = b.resultType();
  if (x.getType() == type)
    return b.replace(x);
  if (isa<LLVM::LLVMPointerType>(type) || isa<LLVM::LLVMPointerType>(x.getType()))
    return b.decline("a pointer can only be cast within its address space");
  return b.replace(b.emit<LLVM::BitcastOp>(type, x));
}

LogicalResult lowerPackHalf(LLVMBuilder &b) {
  Value halves = b.convertFloat(b.operands[0], b.rewriter.getF16Type());
  return b.replace(b.emit<LLVM::BitcastOp>(b.resultType(), halves));
}

LogicalResult lowerUnpackHalf(LLVMBuilder &b) {
  Type halves = withElementType(b.resultType(), b.rewriter.getF16Type());
  return b.replace(
      b.convertFloat(b.emit<LLVM::BitcastOp>(halves, b.operands), b.rewriter.getF32Type()));
}

/// Clamps to [-1, 1]. NaN gives -1, so the result always converts to an integer.
Value clampToUnit(LLVMBuilder &b, Value x) {
  x = b.pickNumber(FCmpPredicate::ogt, x, b.floatConstant(x.getType(), -1));
  return b.pickNumber(FCmpPredicate::olt, x, b.floatConstant(x.getType(), 1));
}

LogicalResult lowerPackSnorm(LLVMBuilder &b) {
  Type floats = b.operands[0].getType();
  Value scaled =
      b.apply<LLVM::FMulOp>({clampToUnit(b, b.operands[0]), b.floatConstant(floats, 127)});
  Value bytes = b.emit<LLVM::FPToSIOp>(b.intType(floats, 8), b.apply<LLVM::RoundOp>(scaled));
  return b.replace(b.emit<LLVM::BitcastOp>(b.resultType(), bytes));
}

LogicalResult lowerUnpackSnorm(LLVMBuilder &b) {
  Type floats = b.resultType();
  Value bytes = b.emit<LLVM::BitcastOp>(b.intType(floats, 8), b.operands);
  Value scaled =
      b.apply<LLVM::FDivOp>({b.emit<LLVM::SIToFPOp>(floats, bytes), b.floatConstant(floats, 127)});
  return b.replace(clampToUnit(b, scaled));
}

constexpr LLVMRule rules[] = {
    {"spirv.ConvertFToS", lowerNumericCast<FPRoundingMode::RTZ>, "llvm.fptosi"},
    {"spirv.ConvertFToU", lowerNumericCast<FPRoundingMode::RTZ>, "llvm.fptoui"},
    {"spirv.ConvertSToF", lowerNumericCast<FPRoundingMode::RTE>, "llvm.sitofp"},
    {"spirv.ConvertUToF", lowerNumericCast<FPRoundingMode::RTE>, "llvm.uitofp"},
    {"spirv.SConvert", lowerResize<true>},
    {"spirv.UConvert", lowerResize<false>},
    {"spirv.FConvert", lowerFConvert},
    {"spirv.Bitcast", lowerBitcast},
    {"spirv.GL.PackHalf2x16", lowerPackHalf},
    {"spirv.GL.UnpackHalf2x16", lowerUnpackHalf},
    {"spirv.GL.PackSnorm4x8", lowerPackSnorm},
    {"spirv.GL.UnpackSnorm4x8", lowerUnpackSnorm},
};

} // namespace

Rules castRules() { return rules; }

} // namespace lockstep::spirv_to_llvm
