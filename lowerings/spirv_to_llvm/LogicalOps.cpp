// Comparisons, float classification and selection.

#include "lowerings/spirv_to_llvm/Rules.h"

using namespace mlir;

namespace lockstep::spirv_to_llvm {
namespace {

using Float = LLVM::FCmpPredicate;
using Int = LLVM::ICmpPredicate;

template <auto predicate>
LogicalResult lowerCompare(LLVMBuilder &b) {
  return b.replace(b.compare(predicate, b.operands.front(), b.operands.back()));
}

template <Float predicate>
LogicalResult lowerCompareWithInfinity(LLVMBuilder &b) {
  Value magnitude = b.apply<LLVM::FAbsOp>(b.operands);
  Value infinity = b.floatConstant(magnitude.getType(), std::numeric_limits<double>::infinity());
  return b.replace(b.compare(predicate, magnitude, infinity));
}

constexpr LLVMRule rules[] = {
    {"spirv.IEqual", lowerCompare<Int::eq>},
    {"spirv.INotEqual", lowerCompare<Int::ne>},
    {"spirv.SLessThan", lowerCompare<Int::slt>},
    {"spirv.SLessThanEqual", lowerCompare<Int::sle>},
    {"spirv.SGreaterThan", lowerCompare<Int::sgt>},
    {"spirv.SGreaterThanEqual", lowerCompare<Int::sge>},
    {"spirv.ULessThan", lowerCompare<Int::ult>},
    {"spirv.ULessThanEqual", lowerCompare<Int::ule>},
    {"spirv.UGreaterThan", lowerCompare<Int::ugt>},
    {"spirv.UGreaterThanEqual", lowerCompare<Int::uge>},
    {"spirv.LogicalEqual", lowerCompare<Int::eq>},
    {"spirv.LogicalNotEqual", lowerCompare<Int::ne>},
    {"spirv.FOrdEqual", lowerCompare<Float::oeq>},
    {"spirv.FOrdNotEqual", lowerCompare<Float::one>},
    {"spirv.FOrdLessThan", lowerCompare<Float::olt>},
    {"spirv.FOrdLessThanEqual", lowerCompare<Float::ole>},
    {"spirv.FOrdGreaterThan", lowerCompare<Float::ogt>},
    {"spirv.FOrdGreaterThanEqual", lowerCompare<Float::oge>},
    {"spirv.FUnordEqual", lowerCompare<Float::ueq>},
    {"spirv.FUnordNotEqual", lowerCompare<Float::une>},
    {"spirv.FUnordLessThan", lowerCompare<Float::ult>},
    {"spirv.FUnordLessThanEqual", lowerCompare<Float::ule>},
    {"spirv.FUnordGreaterThan", lowerCompare<Float::ugt>},
    {"spirv.FUnordGreaterThanEqual", lowerCompare<Float::uge>},
    {"spirv.Ordered", lowerCompare<Float::ord>},
    {"spirv.Unordered", lowerCompare<Float::uno>},
    {"spirv.IsNan", lowerCompare<Float::uno>}, // Compares its one operand with itself.
    {"spirv.IsInf", lowerCompareWithInfinity<Float::oeq>},
    {"spirv.IsFinite", lowerCompareWithInfinity<Float::olt>},
    {"spirv.Select", lowerDirectly, "llvm.select"},
};

} // namespace

Rules logicalRules() { return rules; }

} // namespace lockstep::spirv_to_llvm
