// LLVM's intrinsics, and calls to C's math library.
#include "reference/control/ControlFlow.h"
#include "reference/llvm/Image.h"
#include "reference/scalar/Floats.h"
#include "reference/scalar/Integers.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;

namespace lockstep {
namespace {

using integers::Result;

void absolute(Decoder &decoder) {
  decoder.rules.noSignedWrap = cast<LLVM::AbsOp>(decoder.op).getIsIntMinPoison();
  integers::absolute(decoder);
}

Semantics countZeros(Result (*count)(const APInt &)) {
  return [count](Decoder &decoder) {
    bool zeroIsPoison = decoder.op->getAttrOfType<IntegerAttr>("is_zero_poison").getValue().isOne();
    integers::map<1>(decoder, [=](const APInt &a) {
      return zeroIsPoison && a.isZero() ? Result(Fault::Poison) : count(a);
    });
  };
}

Result swapBytes(const APInt &a) { return a.byteSwap(); }

template <APInt (APInt::*Method)(const APInt &) const>
Result apply(const APInt &a, const APInt &b) {
  return (a.*Method)(b);
}

template <bool IsLeft>
Result funnelShift(const APInt &high, const APInt &low, const APInt &count) {
  unsigned width = high.getBitWidth();
  auto by = unsigned(count.urem(width));
  return high.concat(low).extractBits(width, IsLeft ? width - by : by);
}

Semantics withOverflow(APInt (APInt::*method)(const APInt &, bool &) const) {
  return [method](Decoder &decoder) {
    decoder.map([method, width = decoder.operandScalar(0).width](Machine &, Lane lane) {
      bool overflow = false;
      storeBits((loadBits(lane.in(0), width).*method)(loadBits(lane.in(1), width), overflow),
                lane.out(0));
      *lane.out(1) = {overflow};
      if (lane.in(0)->isPoison() || lane.in(1)->isPoison())
        *lane.out(0) = *lane.out(1) = Element::poison();
    });
  };
}

void classify(Decoder &decoder) {
  floats::classify(decoder, llvm::FPClassTest(cast<LLVM::IsFPClass>(decoder.op).getBit()));
}

/// The op's rounding mode sets nothing. It is a promise about the environment, which here always
/// rounds to nearest.
void truncateAssumingMode(Decoder &decoder) {
  llvm::RoundingMode mode = decoder.rules.rounding;
  if (mode != llvm::RoundingMode::Dynamic && mode != llvm::RoundingMode::NearestTiesToEven)
    decoder.emit([](Machine &machine) {
      machine.undefined("the rounding mode that it assumes is not the environment's");
    });
  floats::convert(decoder);
}

void ignore(Decoder &) {}

/// A declared function named like one of C's library, for float or double, is that function.
void call(Decoder &decoder) {
  FunctionOpInterface callee = control::calleeOf(decoder);
  Operation *op = decoder.op;
  if (callee && callee.isExternal() && decodeAllocator(decoder, callee.getName()))
    return;
  if (!callee || !callee.isExternal() || op->getNumOperands() != 1 || op->getNumResults() != 1)
    return control::call(decoder);
  StringRef name = callee.getName();
  Type type = op->getResult(0).getType();
  bool isLibraryType = type.isF64() || (type.isF32() && name.consume_back("f"));
  std::optional<Function> function = functionNamed(name);
  if (!function || !isLibraryType || op->getOperand(0).getType() != type)
    return control::call(decoder);
  floats::function(*function, Library::Unstated)(decoder);
}

} // namespace

void defineLlvmIntrinsics(OpTable &table) {
  table.define("llvm.", readLlvmRules, {{"call", call}});
  table.define(
      "llvm.intr.", readLlvmRules,
      {
          {"abs", absolute},
          {"bitreverse", unary(integers::reverseBits)},
          {"bswap", unary(swapBytes)},
          {"ctpop", unary(integers::populationCount)},
          {"ctlz", countZeros(integers::leadingZeros)},
          {"cttz", countZeros(integers::trailingZeros)},
          {"fshl", ternary(funnelShift<true>)},
          {"fshr", ternary(funnelShift<false>)},
          {"smin", binary(integers::signedMin)},
          {"smax", binary(integers::signedMax)},
          {"umin", binary(integers::unsignedMin)},
          {"umax", binary(integers::unsignedMax)},
          {"sadd.sat", binary(apply<&APInt::sadd_sat>)},
          {"uadd.sat", binary(apply<&APInt::uadd_sat>)},
          {"ssub.sat", binary(apply<&APInt::ssub_sat>)},
          {"usub.sat", binary(apply<&APInt::usub_sat>)},
          {"sadd.with.overflow", withOverflow(&APInt::sadd_ov)},
          {"uadd.with.overflow", withOverflow(&APInt::uadd_ov)},
          {"ssub.with.overflow", withOverflow(&APInt::ssub_ov)},
          {"usub.with.overflow", withOverflow(&APInt::usub_ov)},
          {"smul.with.overflow", withOverflow(&APInt::smul_ov)},
          {"umul.with.overflow", withOverflow(&APInt::umul_ov)},

          {"fabs", floats::absolute},
          {"ceil", floats::exact(::ceil)},
          {"floor", floats::exact(::floor)},
          {"trunc", floats::exact(::trunc)},
          {"round", floats::exact(::round)},
          {"roundeven", floats::exact(::rint)},
          {"rint", floats::exact(::rint)},
          {"nearbyint", floats::exact(::rint)},
          {"copysign", floats::copySign},
          {"is.fpclass", classify},
          {"minimum", floats::minimum(OnNaN::NaN, /*ordersZeros=*/true)},
          {"maximum", floats::maximum(OnNaN::NaN, /*ordersZeros=*/true)},
          {"minnum", floats::minimum(OnNaN::Other, /*ordersZeros=*/false)},
          {"maxnum", floats::maximum(OnNaN::Other, /*ordersZeros=*/false)},
          {"fma", floats::fusedMultiplyAdd()},
          {"fmuladd", floats::multiplyAdd()},
          {"atan2", floats::arctangent(Library::Unstated)},
          {"pow", floats::power(Library::Unstated)},
          {"powi", floats::integerPower},
          {"sincos", floats::sineAndCosine},
          {"ldexp", +[](Decoder &d) { floats::scaleByPowerOfTwo(d, /*overflowIsPoison=*/false); }},
          {"frexp", +[](Decoder &d) { floats::splitExponent(d, /*specialIsPoison=*/false); }},
          {"experimental.constrained.fptrunc", truncateAssumingMode},

          {"lifetime.start", ignore},
          {"lifetime.end", ignore},
      });
  floats::defineFunctions(table, "llvm.intr.", readLlvmRules, Library::Unstated,
                          {"acos", "asin", "atan", "cos", "cosh", "exp", "exp10", "exp2", "log",
                           "log10", "log2", "sin", "sinh", "sqrt", "tan", "tanh"});
}

} // namespace lockstep
