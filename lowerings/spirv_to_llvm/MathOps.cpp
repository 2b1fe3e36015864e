// The elementwise functions of GLSL.std.450 and OpenCL.std.

#include "lowerings/spirv_to_llvm/Rules.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace lockstep::spirv_to_llvm {
namespace {

using LLVM::FCmpPredicate;

/// Returns the element type in which to compute a result of `type`: f32 in place of f16.
Type workingType(Type type) {
  return elementWidth(type) < 32 ? Float32Type::get(type.getContext()) : getElementTypeOrSelf(type);
}

/// Rounds `value`, which has the working type, to the result type and replaces the op by it.
LogicalResult replaceRounded(LLVMBuilder &b, Value value) {
  return b.replace(b.convertFloat(value, getElementTypeOrSelf(b.resultType())));
}

/// Calls the C library, lane by lane. The rule's target is the name of the `double` function.
LogicalResult lowerToLibm(LLVMBuilder &b) {
  Type scalar = workingType(b.resultType());
  std::string name = (b.target + (scalar.isF32() ? "f" : "")).str();
  auto type = LLVM::LLVMFunctionType::get(scalar, scalar);

  Operation *module = SymbolTable::getNearestSymbolTable(b.op);
  if (!module)
    return b.decline("there is no module in which to declare '" + name + "'");
  Operation *symbol = SymbolTable::lookupSymbolIn(module, name);
  auto callee = dyn_cast_if_present<LLVM::LLVMFuncOp>(symbol);
  if (!symbol) {
    OpBuilder::InsertionGuard guard(b.rewriter);
    b.rewriter.setInsertionPointToStart(&module->getRegion(0).front());
    callee = LLVM::LLVMFuncOp::create(b.rewriter, b.loc, name, type);
  } else if (!callee || !callee.isExternal() || callee.getFunctionType() != type) {
    return b.decline("another symbol hides the C library's '" + name + "'");
  }

  Value x = b.convertFloat(b.operands[0], scalar);
  SmallVector<Value> lanes = b.split(x);
  for (Value &lane : lanes)
    lane = LLVM::CallOp::create(b.rewriter, b.loc, callee, lane).getResult();
  return replaceRounded(b, b.join(x.getType(), lanes));
}

/// Two roundings in f16 would exceed OpenCL's bound of 1 ULP.
LogicalResult lowerInverseSqrt(LLVMBuilder &b) {
  Value root = b.apply<LLVM::SqrtOp>(b.convertFloat(b.operands[0], workingType(b.resultType())));
  return replaceRounded(b, b.apply<LLVM::FDivOp>({b.floatConstant(root.getType(), 1), root}));
}

LogicalResult lowerFract(LLVMBuilder &b) {
  return b.replace(b.apply<LLVM::FSubOp>({b.operands[0], b.apply<LLVM::FFloorOp>(b.operands)}));
}

LogicalResult lowerFSign(LLVMBuilder &b) {
  Value x = b.operands[0];
  Value zero = b.floatConstant(x.getType(), 0);
  Value unit = b.apply<LLVM::CopySignOp>({b.floatConstant(x.getType(), 1), x});
  return b.replace(b.select(b.compare(FCmpPredicate::one, x, zero), unit, zero));
}

LogicalResult lowerSSign(LLVMBuilder &b) {
  Value atMostOne = b.apply<LLVM::SMinOp>({b.operands[0], b.intConstant(b.resultType(), 1)});
  return b.replace(b.apply<LLVM::SMaxOp>({atMostOne, b.intConstant(b.resultType(), -1)}));
}

/// The least integer is its own absolute value.
LogicalResult lowerSAbs(LLVMBuilder &b) {
  NamedAttribute wraps("is_int_min_poison", b.rewriter.getBoolAttr(false));
  return b.replace(b.emit("llvm.intr.abs", b.resultType(), b.operands, wraps));
}

template <typename Max, typename Min>
LogicalResult lowerClamp(LLVMBuilder &b) {
  return b.replace(b.apply<Min>({b.apply<Max>(b.operands.take_front(2)), b.operands[2]}));
}

template <FCmpPredicate predicate>
LogicalResult lowerPickNumber(LLVMBuilder &b) {
  return b.replace(b.pickNumber(predicate, b.operands[0], b.operands[1]));
}

/// x * (1 - a) + y * a
LogicalResult lowerGLMix(LLVMBuilder &b) {
  Value a = b.operands[2];
  Value rest = b.apply<LLVM::FSubOp>({b.floatConstant(a.getType(), 1), a});
  return b.replace(b.apply<LLVM::FAddOp>(
      {b.apply<LLVM::FMulOp>({b.operands[0], rest}), b.apply<LLVM::FMulOp>({b.operands[1], a})}));
}

/// x + (y - x) * a
LogicalResult lowerCLMix(LLVMBuilder &b) {
  Value x = b.operands[0];
  Value span = b.apply<LLVM::FSubOp>({b.operands[1], x});
  return b.replace(b.apply<LLVM::FAddOp>({x, b.apply<LLVM::FMulOp>({span, b.operands[2]})}));
}

/// LLVM generates code for scalars with a 32-bit exponent only.
LogicalResult lowerLdexp(LLVMBuilder &b) {
  Value exponent = b.operands[1];
  // A very negative exponent must stay so when it is truncated. A very positive one is poison.
  if (elementWidth(exponent.getType()) > 32)
    exponent = b.apply<LLVM::SMaxOp>({exponent, b.intConstant(exponent.getType(), INT32_MIN)});
  SmallVector<Value> exponents = b.split(b.resize(exponent, 32, /*isSigned=*/true));
  Value x = b.convertFloat(b.operands[0], workingType(b.resultType()));
  SmallVector<Value> lanes = b.split(x);
  for (size_t index = 0; index < lanes.size(); ++index)
    lanes[index] = b.apply("llvm.intr.ldexp", {lanes[index], exponents[index]});
  return replaceRounded(b, b.join(x.getType(), lanes));
}

LogicalResult lowerFrexpStruct(LLVMBuilder &b) {
  Type type = b.operands[0].getType();
  Value x = b.convertFloat(b.operands[0], workingType(type));
  Type pairType = LLVM::LLVMStructType::getLiteral(type.getContext(),
                                                   {workingType(type), b.rewriter.getI32Type()});
  SmallVector<Value> significands;
  SmallVector<Value> exponents;
  for (Value lane : b.split(x)) {
    Value pair = b.emit("llvm.intr.frexp", pairType, lane);
    significands.push_back(b.extract(pair, 0));
    exponents.push_back(b.extract(pair, 1));
  }
  Value significand = b.convertFloat(b.join(x.getType(), significands), getElementTypeOrSelf(type));
  return b.replace(b.join(b.resultType(), {significand, b.join(b.intType(type, 32), exponents)}));
}

constexpr LLVMRule rules[] = {
    {"spirv.GL.Acos", lowerDirectly, "llvm.intr.acos"},
    {"spirv.GL.Asin", lowerDirectly, "llvm.intr.asin"},
    {"spirv.GL.Atan", lowerDirectly, "llvm.intr.atan"},
    {"spirv.GL.Ceil", lowerDirectly, "llvm.intr.ceil"},
    {"spirv.GL.Cos", lowerDirectly, "llvm.intr.cos"},
    {"spirv.GL.Cosh", lowerDirectly, "llvm.intr.cosh"},
    {"spirv.GL.Exp", lowerDirectly, "llvm.intr.exp"},
    {"spirv.GL.Exp2", lowerDirectly, "llvm.intr.exp2"},
    {"spirv.GL.FAbs", lowerDirectly, "llvm.intr.fabs"},
    {"spirv.GL.Floor", lowerDirectly, "llvm.intr.floor"},
    {"spirv.GL.Fma", lowerDirectly, "llvm.intr.fma"},
    {"spirv.GL.Log", lowerDirectly, "llvm.intr.log"},
    {"spirv.GL.Log2", lowerDirectly, "llvm.intr.log2"},
    {"spirv.GL.Pow", lowerDirectly, "llvm.intr.pow"},
    {"spirv.GL.Round", lowerDirectly, "llvm.intr.round"},
    {"spirv.GL.RoundEven", lowerDirectly, "llvm.intr.roundeven"},
    {"spirv.GL.Sin", lowerDirectly, "llvm.intr.sin"},
    {"spirv.GL.Sinh", lowerDirectly, "llvm.intr.sinh"},
    {"spirv.GL.Sqrt", lowerDirectly, "llvm.intr.sqrt"},
    {"spirv.GL.Tan", lowerDirectly, "llvm.intr.tan"},
    {"spirv.GL.Tanh", lowerDirectly, "llvm.intr.tanh"},
    {"spirv.GL.SMax", lowerDirectly, "llvm.intr.smax"},
    {"spirv.GL.SMin", lowerDirectly, "llvm.intr.smin"},
    {"spirv.GL.UMax", lowerDirectly, "llvm.intr.umax"},
    {"spirv.GL.UMin", lowerDirectly, "llvm.intr.umin"},
    // GL orders the zeros and may return a NaN operand, as these two intrinsics do.
    {"spirv.GL.FMax", lowerDirectly, "llvm.intr.maximum"},
    {"spirv.GL.FMin", lowerDirectly, "llvm.intr.minimum"},
    {"spirv.GL.Acosh", lowerToLibm, "acosh"},
    {"spirv.GL.Asinh", lowerToLibm, "asinh"},
    {"spirv.GL.Atanh", lowerToLibm, "atanh"},
    {"spirv.GL.FClamp", lowerClamp<LLVM::MaximumOp, LLVM::MinimumOp>},
    {"spirv.GL.SClamp", lowerClamp<LLVM::SMaxOp, LLVM::SMinOp>},
    {"spirv.GL.UClamp", lowerClamp<LLVM::UMaxOp, LLVM::UMinOp>},
    {"spirv.GL.FMix", lowerGLMix},
    {"spirv.GL.FSign", lowerFSign},
    {"spirv.GL.Fract", lowerFract},
    {"spirv.GL.FrexpStruct", lowerFrexpStruct},
    {"spirv.GL.InverseSqrt", lowerInverseSqrt},
    {"spirv.GL.Ldexp", lowerLdexp},
    {"spirv.GL.SAbs", lowerSAbs},
    {"spirv.GL.SSign", lowerSSign},

    {"spirv.CL.acos", lowerDirectly, "llvm.intr.acos"},
    {"spirv.CL.asin", lowerDirectly, "llvm.intr.asin"},
    {"spirv.CL.atan", lowerDirectly, "llvm.intr.atan"},
    {"spirv.CL.atan2", lowerDirectly, "llvm.intr.atan2"},
    {"spirv.CL.ceil", lowerDirectly, "llvm.intr.ceil"},
    {"spirv.CL.cos", lowerDirectly, "llvm.intr.cos"},
    {"spirv.CL.cosh", lowerDirectly, "llvm.intr.cosh"},
    {"spirv.CL.exp", lowerDirectly, "llvm.intr.exp"},
    {"spirv.CL.fabs", lowerDirectly, "llvm.intr.fabs"},
    {"spirv.CL.floor", lowerDirectly, "llvm.intr.floor"},
    {"spirv.CL.fma", lowerDirectly, "llvm.intr.fma"},
    {"spirv.CL.log", lowerDirectly, "llvm.intr.log"},
    {"spirv.CL.pow", lowerDirectly, "llvm.intr.pow"},
    {"spirv.CL.rint", lowerDirectly, "llvm.intr.roundeven"},
    {"spirv.CL.round", lowerDirectly, "llvm.intr.round"},
    {"spirv.CL.sin", lowerDirectly, "llvm.intr.sin"},
    {"spirv.CL.sinh", lowerDirectly, "llvm.intr.sinh"},
    {"spirv.CL.sqrt", lowerDirectly, "llvm.intr.sqrt"},
    {"spirv.CL.tan", lowerDirectly, "llvm.intr.tan"},
    {"spirv.CL.tanh", lowerDirectly, "llvm.intr.tanh"},
    {"spirv.CL.s_max", lowerDirectly, "llvm.intr.smax"},
    {"spirv.CL.s_min", lowerDirectly, "llvm.intr.smin"},
    {"spirv.CL.u_max", lowerDirectly, "llvm.intr.umax"},
    {"spirv.CL.u_min", lowerDirectly, "llvm.intr.umin"},
    {"spirv.CL.acosh", lowerToLibm, "acosh"},
    {"spirv.CL.asinh", lowerToLibm, "asinh"},
    {"spirv.CL.atanh", lowerToLibm, "atanh"},
    {"spirv.CL.erf", lowerToLibm, "erf"},
    {"spirv.CL.fmax", lowerPickNumber<FCmpPredicate::ogt>},
    {"spirv.CL.fmin", lowerPickNumber<FCmpPredicate::olt>},
    {"spirv.CL.mix", lowerCLMix},
    {"spirv.CL.rsqrt", lowerInverseSqrt},
    {"spirv.CL.s_abs", lowerSAbs},
};

} // namespace

Rules mathRules() { return rules; }

} // namespace lockstep::spirv_to_llvm
