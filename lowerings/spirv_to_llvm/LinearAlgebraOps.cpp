// Dot products, matrix products and GL's geometric functions. Sums run from the first term up.

#include "lowerings/spirv_to_llvm/Rules.h"
#include "lowerings/spirv_to_llvm/Types.h"

using namespace mlir;

namespace lockstep::spirv_to_llvm {
namespace {

/// Adds `terms` with the op named `add`.
Value sum(LLVMBuilder &b, StringRef add, ArrayRef<Value> terms) {
  Value total = terms.front();
  for (Value term : terms.drop_front())
    total = b.apply(add, {total, term});
  return total;
}

Value dot(LLVMBuilder &b, Value x, Value y) {
  return sum(b, "llvm.fadd", b.split(b.apply<LLVM::FMulOp>({x, y})));
}

Value scale(LLVMBuilder &b, Value vector, Value scalar) {
  return b.apply<LLVM::FMulOp>({vector, b.splat(vector.getType(), scalar)});
}

Value length(LLVMBuilder &b, Value x) { return b.apply<LLVM::SqrtOp>(dot(b, x, x)); }

Value combineColumns(LLVMBuilder &b, ArrayRef<Value> columns, Value weights) {
  SmallVector<Value> terms;
  for (size_t index = 0; index < columns.size(); ++index)
    terms.push_back(scale(b, columns[index], b.extract(weights, index)));
  return sum(b, "llvm.fadd", terms);
}

/// Replaces the op by a composite that has one component for each column of `matrix`.
LogicalResult replaceByColumn(LLVMBuilder &b, Value matrix, function_ref<Value(Value)> compute) {
  SmallVector<Value> components = b.split(matrix);
  for (Value &component : components)
    component = compute(component);
  return b.replace(b.join(b.resultType(), components));
}

LogicalResult lowerDot(LLVMBuilder &b) { return b.replace(dot(b, b.operands[0], b.operands[1])); }

/// The rule's target, if any, adds the accumulator.
template <bool lhsSigned, bool rhsSigned>
LogicalResult lowerIntegerDot(LLVMBuilder &b) {
  auto widen = [&](Value factor, bool isSigned) {
    // A scalar packs four bytes.
    if (!isa<VectorType>(factor.getType()))
      factor = b.emit<LLVM::BitcastOp>(VectorType::get(4, b.rewriter.getI8Type()), factor);
    return b.resize(factor, elementWidth(b.resultType()), isSigned);
  };
  Value products =
      b.apply<LLVM::MulOp>({widen(b.operands[0], lhsSigned), widen(b.operands[1], rhsSigned)});
  Value total = sum(b, "llvm.add", b.split(products));
  return b.replace(b.target.empty() ? total : b.apply(b.target, {total, b.operands[2]}));
}

LogicalResult lowerVectorTimesScalar(LLVMBuilder &b) {
  return b.replace(scale(b, b.operands[0], b.operands[1]));
}

LogicalResult lowerMatrixTimesScalar(LLVMBuilder &b) {
  return replaceByColumn(b, b.operands[0],
                         [&](Value column) { return scale(b, column, b.operands[1]); });
}

LogicalResult lowerMatrixTimesVector(LLVMBuilder &b) {
  return b.replace(combineColumns(b, b.split(b.operands[0]), b.operands[1]));
}

LogicalResult lowerVectorTimesMatrix(LLVMBuilder &b) {
  return replaceByColumn(b, b.operands[1],
                         [&](Value column) { return dot(b, b.operands[0], column); });
}

LogicalResult lowerMatrixTimesMatrix(LLVMBuilder &b) {
  SmallVector<Value> left = b.split(b.operands[0]);
  return replaceByColumn(b, b.operands[1],
                         [&](Value column) { return combineColumns(b, left, column); });
}

LogicalResult lowerTranspose(LLVMBuilder &b) {
  Type type = b.resultType();
  SmallVector<Value> columns = b.split(b.operands[0]);
  SmallVector<Value> rows;
  for (int64_t row = 0; row < componentCount(type); ++row) {
    SmallVector<Value> entries;
    for (Value column : columns)
      entries.push_back(b.extract(column, row));
    rows.push_back(b.join(componentType(type, row), entries));
  }
  return b.replace(b.join(type, rows));
}

LogicalResult lowerLength(LLVMBuilder &b) { return b.replace(length(b, b.operands[0])); }

LogicalResult lowerDistance(LLVMBuilder &b) {
  return b.replace(length(b, b.apply<LLVM::FSubOp>(b.operands)));
}

LogicalResult lowerNormalize(LLVMBuilder &b) {
  Value x = b.operands[0];
  return b.replace(b.apply<LLVM::FDivOp>({x, b.splat(x.getType(), length(b, x))}));
}

LogicalResult lowerCross(LLVMBuilder &b) {
  if (componentCount(b.resultType()) != 3)
    return b.decline("the operands must have three components");
  SmallVector<Value> x = b.split(b.operands[0]);
  SmallVector<Value> y = b.split(b.operands[1]);
  auto minor = [&](int i, int j) {
    return b.apply<LLVM::FSubOp>(
        {b.apply<LLVM::FMulOp>({x[i], y[j]}), b.apply<LLVM::FMulOp>({y[i], x[j]})});
  };
  return b.replace(b.join(b.resultType(), {minor(1, 2), minor(2, 0), minor(0, 1)}));
}

LogicalResult lowerReflect(LLVMBuilder &b) {
  Value incident = b.operands[0];
  Value normal = b.operands[1];
  Value projection = dot(b, normal, incident);
  Value twice = b.apply<LLVM::FAddOp>({projection, projection});
  return b.replace(b.apply<LLVM::FSubOp>({incident, scale(b, normal, twice)}));
}

constexpr LLVMRule rules[] = {
    {"spirv.Dot", lowerDot},
    {"spirv.SDot", lowerIntegerDot<true, true>},
    {"spirv.UDot", lowerIntegerDot<false, false>},
    {"spirv.SUDot", lowerIntegerDot<true, false>},
    {"spirv.SDotAccSat", lowerIntegerDot<true, true>, "llvm.intr.sadd.sat"},
    {"spirv.UDotAccSat", lowerIntegerDot<false, false>, "llvm.intr.uadd.sat"},
    {"spirv.SUDotAccSat", lowerIntegerDot<true, false>, "llvm.intr.sadd.sat"},
    {"spirv.VectorTimesScalar", lowerVectorTimesScalar},
    {"spirv.MatrixTimesScalar", lowerMatrixTimesScalar},
    {"spirv.MatrixTimesVector", lowerMatrixTimesVector},
    {"spirv.VectorTimesMatrix", lowerVectorTimesMatrix},
    {"spirv.MatrixTimesMatrix", lowerMatrixTimesMatrix},
    {"spirv.Transpose", lowerTranspose},
    {"spirv.GL.Length", lowerLength},
    {"spirv.GL.Distance", lowerDistance},
    {"spirv.GL.Normalize", lowerNormalize},
    {"spirv.GL.Cross", lowerCross},
    {"spirv.GL.Reflect", lowerReflect},
};

} // namespace

Rules linearAlgebraRules() { return rules; }

} // namespace lockstep::spirv_to_llvm
