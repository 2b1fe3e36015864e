// Comparisons and selection.

#include "lowerings/arith_to_spirv/NarrowFloats.h"
#include "lowerings/arith_to_spirv/Rules.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace lockstep::arith_to_spirv {
namespace {

using Float = arith::CmpFPredicate;
using Int = arith::CmpIPredicate;

/// Returns the op for `predicate` and how it reads its operands.
std::pair<StringRef, Sign> instructionFor(Int predicate) {
  switch (predicate) {
  case Int::eq:
    return {"spirv.IEqual", Sign::Unsigned};
  case Int::ne:
    return {"spirv.INotEqual", Sign::Unsigned};
  case Int::slt:
    return {"spirv.SLessThan", Sign::Signed};
  case Int::sle:
    return {"spirv.SLessThanEqual", Sign::Signed};
  case Int::sgt:
    return {"spirv.SGreaterThan", Sign::Signed};
  case Int::sge:
    return {"spirv.SGreaterThanEqual", Sign::Signed};
  case Int::ult:
    return {"spirv.ULessThan", Sign::Unsigned};
  case Int::ule:
    return {"spirv.ULessThanEqual", Sign::Unsigned};
  case Int::ugt:
    return {"spirv.UGreaterThan", Sign::Unsigned};
  case Int::uge:
    return {"spirv.UGreaterThanEqual", Sign::Unsigned};
  }
  llvm_unreachable("unknown predicate");
}

/// Returns the op for `predicate`, or nothing if it is always true or always false.
StringRef instructionFor(Float predicate) {
  switch (predicate) {
  case Float::OEQ:
    return "spirv.FOrdEqual";
  case Float::ONE:
    return "spirv.FOrdNotEqual";
  case Float::OLT:
    return "spirv.FOrdLessThan";
  case Float::OLE:
    return "spirv.FOrdLessThanEqual";
  case Float::OGT:
    return "spirv.FOrdGreaterThan";
  case Float::OGE:
    return "spirv.FOrdGreaterThanEqual";
  case Float::UEQ:
    return "spirv.FUnordEqual";
  case Float::UNE:
    return "spirv.FUnordNotEqual";
  case Float::ULT:
    return "spirv.FUnordLessThan";
  case Float::ULE:
    return "spirv.FUnordLessThanEqual";
  case Float::UGT:
    return "spirv.FUnordGreaterThan";
  case Float::UGE:
    return "spirv.FUnordGreaterThanEqual";
  case Float::ORD:
    return "spirv.Ordered";
  case Float::UNO:
    return "spirv.Unordered";
  case Float::AlwaysFalse:
  case Float::AlwaysTrue:
    return {};
  }
  llvm_unreachable("unknown predicate");
}

LogicalResult lowerCmpI(SPIRVBuilder &b) {
  Int predicate = cast<arith::CmpIOp>(b.op).getPredicate();
  if (isBool(b.operands[0].getType()) && (predicate == Int::eq || predicate == Int::ne))
    return b.replace(predicate == Int::eq ? b.test<spirv::LogicalEqualOp>(b.operands)
                                          : b.test<spirv::LogicalNotEqualOp>(b.operands));
  auto [name, sign] = instructionFor(predicate);
  return b.replace(b.test(name, {b.extendOperand(0, sign), b.extendOperand(1, sign)}));
}

LogicalResult lowerCmpF(SPIRVBuilder &b) {
  Float predicate = cast<arith::CmpFOp>(b.op).getPredicate();
  StringRef name = instructionFor(predicate);
  if (name.empty())
    return b.replace(b.intConstant(b.resultType(), predicate == Float::AlwaysTrue));
  Value lhs = floatOperand(b, 0);
  Value rhs = floatOperand(b, 1);
  // Only kernels have Ordered and Unordered.
  if (b.isKernel() || (predicate != Float::ORD && predicate != Float::UNO))
    return b.replace(b.test(name, {lhs, rhs}));
  Value unordered =
      b.apply<spirv::LogicalOrOp>({b.test<spirv::IsNanOp>(lhs), b.test<spirv::IsNanOp>(rhs)});
  return b.replace(predicate == Float::UNO ? unordered : b.apply<spirv::LogicalNotOp>(unordered));
}

LogicalResult lowerSelect(SPIRVBuilder &b) {
  Value condition = b.operands[0];
  // Before SPIR-V 1.4, each component needs a condition of its own.
  auto vector = dyn_cast<VectorType>(b.resultType());
  if (vector && !isa<VectorType>(condition.getType()) &&
      b.environment().getVersion() < spirv::Version::V_1_4)
    condition = b.emit<spirv::CompositeConstructOp>(
        b.intType(vector, 1), SmallVector<Value>(vector.getNumElements(), condition));
  return b.replace(b.select(condition, b.operands[1], b.operands[2]));
}

constexpr SPIRVRule rules[] = {
    {"arith.cmpi", lowerCmpI},
    {"arith.cmpf", lowerCmpF},
    {"arith.select", lowerSelect},
};

} // namespace

Rules compareRules() { return rules; }

} // namespace lockstep::arith_to_spirv
