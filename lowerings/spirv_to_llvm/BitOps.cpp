// Bitwise ops, shifts, bit fields and bit searches.

#include "lowerings/spirv_to_llvm/Rules.h"

using namespace mlir;

namespace lockstep::spirv_to_llvm {
namespace {

/// Brings an unsigned shift amount, offset or count to the type of the result. Truncation only
/// changes values for which the source op is poison.
Value matchResult(LLVMBuilder &b, Value amount) {
  Type type = b.resultType();
  amount = b.resize(amount, elementWidth(type), /*isSigned=*/false);
  return amount.getType() == type ? amount : b.splat(type, amount);
}

LogicalResult lowerShift(LLVMBuilder &b) {
  return b.replace(b.apply(b.target, {b.operands[0], matchResult(b, b.operands[1])}));
}

/// The last two operands of a bit-field op, in the type of the result.
///
/// SPIR-V defines empty fields and fields of the whole width, but the formulas for the other fields
/// then shift by the width, which is poison in LLVM. A select drops that poison.
struct BitField {
  explicit BitField(LLVMBuilder &b)
      : b(b), type(b.resultType()), offset(matchResult(b, b.operands.drop_back().back())),
        count(matchResult(b, b.operands.back())) {}

  /// Returns a value whose low `count` bits are set.
  Value lowMask(Value ones) const {
    return b.apply<LLVM::XOrOp>({b.apply<LLVM::ShlOp>({ones, count}), ones});
  }
  Value ifEmpty(Value result, Value otherwise) const {
    return b.select(b.equals(count, 0), result, otherwise);
  }
  Value ifWhole(Value result, Value otherwise) const {
    return b.select(b.equals(count, elementWidth(type)), result, otherwise);
  }

  LLVMBuilder &b;
  Type type;
  Value offset;
  Value count;
};

LogicalResult lowerBitFieldInsert(LLVMBuilder &b) {
  Value base = b.operands[0];
  Value insert = b.operands[1];
  BitField field(b);
  Value ones = b.intConstant(field.type, -1);
  Value mask = b.apply<LLVM::ShlOp>({field.lowMask(ones), field.offset});
  Value cleared = b.apply<LLVM::AndOp>({base, b.apply<LLVM::XOrOp>({mask, ones})});
  Value merged = b.apply<LLVM::OrOp>({cleared, b.apply<LLVM::ShlOp>({insert, field.offset})});
  // The high bits of `insert` spill past the field, where only the bits of `base` may stay.
  Value result = b.apply<LLVM::AndOp>({merged, b.apply<LLVM::OrOp>({base, mask})});
  return b.replace(field.ifEmpty(base, field.ifWhole(insert, result)));
}

LogicalResult lowerBitFieldSExtract(LLVMBuilder &b) {
  BitField field(b);
  Value width = b.intConstant(field.type, elementWidth(field.type));
  Value above = b.apply<LLVM::SubOp>({width, b.apply<LLVM::AddOp>({field.count, field.offset})});
  Value atTop = b.apply<LLVM::ShlOp>({b.operands[0], above});
  Value result = b.apply<LLVM::AShrOp>({atTop, b.apply<LLVM::AddOp>({field.offset, above})});
  return b.replace(field.ifEmpty(b.intConstant(field.type, 0), result));
}

LogicalResult lowerBitFieldUExtract(LLVMBuilder &b) {
  Value base = b.operands[0];
  BitField field(b);
  Value mask = field.lowMask(b.intConstant(field.type, -1));
  Value result = b.apply<LLVM::AndOp>({b.apply<LLVM::LShrOp>({base, field.offset}), mask});
  result = field.ifWhole(base, result);
  return b.replace(field.ifEmpty(b.intConstant(field.type, 0), result));
}

LogicalResult lowerNot(LLVMBuilder &b) {
  return b.replace(b.apply<LLVM::XOrOp>({b.operands[0], b.intConstant(b.resultType(), -1)}));
}

/// Emits `ctlz` or `cttz` in the form that gives the width for 0.
Value countZeros(LLVMBuilder &b, StringRef intrinsic, Value value) {
  return b.emit(intrinsic, value.getType(), value,
                b.rewriter.getNamedAttr("is_zero_poison", b.rewriter.getBoolAttr(false)));
}

/// Returns the index of the highest set bit, or -1.
Value findHighestBit(LLVMBuilder &b, Value value) {
  Value top = b.intConstant(value.getType(), elementWidth(value.getType()) - 1);
  return b.apply<LLVM::SubOp>({top, countZeros(b, "llvm.intr.ctlz", value)});
}

LogicalResult lowerFindUMsb(LLVMBuilder &b) { return b.replace(findHighestBit(b, b.operands[0])); }

LogicalResult lowerFindSMsb(LLVMBuilder &b) {
  Value x = b.operands[0];
  Value sign =
      b.apply<LLVM::AShrOp>({x, b.intConstant(x.getType(), elementWidth(x.getType()) - 1)});
  return b.replace(findHighestBit(b, b.apply<LLVM::XOrOp>({x, sign})));
}

LogicalResult lowerFindILsb(LLVMBuilder &b) {
  Value x = b.operands[0];
  Value index = countZeros(b, "llvm.intr.cttz", x);
  Value none = b.intConstant(x.getType(), -1);
  return b.replace(b.select(b.equals(x, 0), none, index));
}

constexpr LLVMRule rules[] = {
    {"spirv.BitwiseAnd", lowerDirectly, "llvm.and"},
    {"spirv.BitwiseOr", lowerDirectly, "llvm.or"},
    {"spirv.BitwiseXor", lowerDirectly, "llvm.xor"},
    {"spirv.Not", lowerNot},
    {"spirv.LogicalAnd", lowerDirectly, "llvm.and"},
    {"spirv.LogicalOr", lowerDirectly, "llvm.or"},
    {"spirv.LogicalNot", lowerNot},
    {"spirv.BitCount", lowerDirectly, "llvm.intr.ctpop"},
    {"spirv.BitReverse", lowerDirectly, "llvm.intr.bitreverse"},
    {"spirv.ShiftLeftLogical", lowerShift, "llvm.shl"},
    {"spirv.ShiftRightLogical", lowerShift, "llvm.lshr"},
    {"spirv.ShiftRightArithmetic", lowerShift, "llvm.ashr"},
    {"spirv.BitFieldInsert", lowerBitFieldInsert},
    {"spirv.BitFieldSExtract", lowerBitFieldSExtract},
    {"spirv.BitFieldUExtract", lowerBitFieldUExtract},
    {"spirv.GL.FindILsb", lowerFindILsb},
    {"spirv.GL.FindSMsb", lowerFindSMsb},
    {"spirv.GL.FindUMsb", lowerFindUMsb},
};

} // namespace

Rules bitRules() { return rules; }

} // namespace lockstep::spirv_to_llvm
