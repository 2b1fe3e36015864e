// SPIR-V's core arithmetic, bit, compare, cast and composite instructions.
#include "reference/scalar/Floats.h"
#include "reference/scalar/Integers.h"
#include "reference/scalar/Moves.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"

using namespace mlir;
using llvm::RoundingMode;

namespace lockstep {

namespace {

using integers::Division;
using integers::Result;

RoundingMode roundingOf(spirv::FPRoundingMode mode) {
  switch (mode) {
  case spirv::FPRoundingMode::RTE:
    return RoundingMode::NearestTiesToEven;
  case spirv::FPRoundingMode::RTZ:
    return RoundingMode::TowardZero;
  case spirv::FPRoundingMode::RTP:
    return RoundingMode::TowardPositive;
  case spirv::FPRoundingMode::RTN:
    return RoundingMode::TowardNegative;
  }
  llvm_unreachable("unknown rounding mode");
}

FastMath fastMathOf(spirv::FPFastMathMode mode) {
  using Mode = spirv::FPFastMathMode;
  auto has = [&](Mode bit) { return spirv::bitEnumContainsAny(mode, bit | Mode::Fast); };
  return {has(Mode::NotNaN),
          has(Mode::NotInf),
          has(Mode::NSZ),
          has(Mode::AllowRecip),
          has(Mode::AllowContractFastINTEL),
          has(Mode::Fast),
          has(Mode::AllowReassocINTEL)};
}

/// Vulkan makes the remainder of a negative operand poison.
Semantics signedRemainder(Division kind) {
  return [kind](Decoder &decoder) {
    integers::divide(decoder, kind, /*negativeIsPoison=*/decoder.environment.isVulkanCode);
  };
}

/// A zero divisor gives poison, and a zero result has no stated sign. OpenCL's environment asks for
/// IEEE's results, so an execution of a kernel has them.
Semantics floatRemainder(bool floored) {
  return [floored](Decoder &decoder) {
    bool followsIeee = decoder.environment.oneExecution && !decoder.environment.isVulkanCode;
    floats::map(decoder, [=](const FloatMath &math, const FloatSet *x) {
      if (!followsIeee && math.admit(x[1]).hasZero())
        return FloatSet::anything();
      FloatSet result = math.remainder(x[0], x[1], floored);
      if (result.hasZero() && !math.followsOneExecution())
        result.includeZeros();
      return result;
    });
  };
}

/// The field's offset and count, unless it does not lie within `width` bits.
std::optional<std::pair<unsigned, unsigned>> fieldOf(const APInt &offset, const APInt &count,
                                                     unsigned width) {
  uint64_t from = offset.getLimitedValue(width + 1);
  uint64_t bits = count.getLimitedValue(width + 1);
  if (from + bits > width)
    return std::nullopt;
  return std::pair<unsigned, unsigned>(from, bits);
}

void insertField(Decoder &decoder) {
  integers::map<4>(
      decoder,
      [](APInt base, const APInt &insert, const APInt &offset, const APInt &count) -> Result {
        auto field = fieldOf(offset, count, base.getBitWidth());
        if (!field)
          return Fault::Poison;
        if (field->second)
          base.insertBits(insert.trunc(field->second), field->first);
        return base;
      });
}

template <bool IsSigned>
Result extractField(const APInt &base, const APInt &offset, const APInt &count) {
  unsigned width = base.getBitWidth();
  auto field = fieldOf(offset, count, width);
  if (!field)
    return Fault::Poison;
  if (field->second == 0)
    return APInt::getZero(width);
  APInt bits = base.extractBits(field->second, field->first);
  return IsSigned ? bits.sext(width) : bits.zext(width);
}

Result invert(const APInt &a) { return ~a; }

SmallVector<int64_t> integersOf(ArrayAttr attribute) {
  return llvm::map_to_vector(attribute.getAsValueRange<IntegerAttr>(),
                             [](const APInt &value) { return value.getSExtValue(); });
}

void extractMember(Decoder &decoder) {
  moves::extract(decoder, integersOf(cast<spirv::CompositeExtractOp>(decoder.op).getIndices()));
}

void insertMember(Decoder &decoder) {
  moves::insert(decoder, decoder.op->getOperand(1), decoder.op->getOperand(0),
                integersOf(cast<spirv::CompositeInsertOp>(decoder.op).getIndices()));
}

void shuffle(Decoder &decoder) {
  moves::shuffle(decoder, integersOf(cast<spirv::VectorShuffleOp>(decoder.op).getComponents()));
}

} // namespace

Rules readSpirvRules(Operation *op) {
  Rules rules = {.overflow = Fault::Undefined};
  for (NamedAttribute decoration : op->getDiscardableAttrs()) {
    rules.noSignedWrap |= decoration.getName() == "no_signed_wrap";
    rules.noUnsignedWrap |= decoration.getName() == "no_unsigned_wrap";
    if (auto mode = dyn_cast<spirv::FPRoundingModeAttr>(decoration.getValue()))
      rules.rounding = roundingOf(mode.getValue());
    if (auto mode = dyn_cast<spirv::FPFastMathModeAttr>(decoration.getValue()))
      rules.fastMath = fastMathOf(mode.getValue());
  }
  return rules;
}

void defineSpirvCore(OpTable &table) {
  using integers::comparison;
  using integers::Extended;
  using integers::Predicate;
  table.define(
      "spirv.", readSpirvRules,
      {
          {"Constant", moves::constant},
          {"Undef", moves::poison},
          {"Select", moves::select},
          {"Bitcast", moves::bitcast},
          {"CompositeConstruct", moves::concatenate},
          {"CompositeExtract", extractMember},
          {"CompositeInsert", insertMember},
          {"VectorShuffle", shuffle},
          {"VectorExtractDynamic", +[](Decoder &d) { moves::extractDynamic(d, Fault::Undefined); }},
          {"VectorInsertDynamic", +[](Decoder &d) { moves::insertDynamic(d, Fault::Undefined); }},

          {"IAdd", integers::add},
          {"ISub", integers::subtract},
          {"IMul", integers::multiply},
          {"SNegate", integers::negate},
          {"UDiv", division(Division::Unsigned)},
          {"SDiv", division(Division::Signed)},
          {"UMod", division(Division::UnsignedRemainder)},
          {"SRem", signedRemainder(Division::SignedRemainder)},
          {"SMod", signedRemainder(Division::SignedModulo)},
          {"IAddCarry", extended(Extended::Add)},
          {"ISubBorrow", extended(Extended::Subtract)},
          {"SMulExtended", extended(Extended::SignedMultiply)},
          {"UMulExtended", extended(Extended::UnsignedMultiply)},

          {"BitwiseAnd", integers::bitwiseAnd},
          {"BitwiseOr", integers::bitwiseOr},
          {"BitwiseXor", integers::bitwiseXor},
          {"Not", unary(invert)},
          {"ShiftLeftLogical", integers::shiftLeft},
          {"ShiftRightLogical", integers::shiftRightLogical},
          {"ShiftRightArithmetic", integers::shiftRightArithmetic},
          {"BitCount", unary(integers::populationCount)},
          {"BitReverse", unary(integers::reverseBits)},
          {"BitFieldInsert", insertField},
          {"BitFieldSExtract", ternary(extractField<true>)},
          {"BitFieldUExtract", ternary(extractField<false>)},

          {"LogicalAnd", integers::bitwiseAnd},
          {"LogicalOr", integers::bitwiseOr},
          {"LogicalNot", unary(invert)},
          {"LogicalEqual", comparison(Predicate::eq)},
          {"LogicalNotEqual", comparison(Predicate::ne)},
          {"IEqual", comparison(Predicate::eq)},
          {"INotEqual", comparison(Predicate::ne)},
          {"SLessThan", comparison(Predicate::slt)},
          {"SLessThanEqual", comparison(Predicate::sle)},
          {"SGreaterThan", comparison(Predicate::sgt)},
          {"SGreaterThanEqual", comparison(Predicate::sge)},
          {"ULessThan", comparison(Predicate::ult)},
          {"ULessThanEqual", comparison(Predicate::ule)},
          {"UGreaterThan", comparison(Predicate::ugt)},
          {"UGreaterThanEqual", comparison(Predicate::uge)},

          {"FAdd", floats::add()},
          {"FSub", floats::subtract()},
          {"FMul", floats::multiply()},
          {"VectorTimesScalar", floats::multiply()},
          {"MatrixTimesScalar", floats::multiply()},
          {"FDiv", floats::divide()},
          {"FNegate", floats::negate()},
          {"FRem", floatRemainder(/*floored=*/false)},
          {"FMod", floatRemainder(/*floored=*/true)},

          {"FOrdEqual", floats::comparison(Equal)},
          {"FOrdNotEqual", floats::comparison(Less | Greater)},
          {"FOrdLessThan", floats::comparison(Less)},
          {"FOrdLessThanEqual", floats::comparison(Less | Equal)},
          {"FOrdGreaterThan", floats::comparison(Greater)},
          {"FOrdGreaterThanEqual", floats::comparison(Greater | Equal)},
          {"FUnordEqual", floats::comparison(Unordered | Equal)},
          {"FUnordNotEqual", floats::comparison(Unordered | Less | Greater)},
          {"FUnordLessThan", floats::comparison(Unordered | Less)},
          {"FUnordLessThanEqual", floats::comparison(Unordered | Less | Equal)},
          {"FUnordGreaterThan", floats::comparison(Unordered | Greater)},
          {"FUnordGreaterThanEqual", floats::comparison(Unordered | Greater | Equal)},
          {"Ordered", floats::comparison(Less | Equal | Greater)},
          {"Unordered", floats::comparison(Unordered)},
          {"IsNan", floats::classification(llvm::fcNan)},
          {"IsInf", floats::classification(llvm::fcInf)},
          {"IsFinite", floats::classification(llvm::fcFinite)},

          {"SConvert", integers::signExtend},
          {"UConvert", integers::zeroExtend},
          {"FConvert", floats::convert},
          {"ConvertSToF", floats::fromInteger(/*isSigned=*/true)},
          {"ConvertUToF", floats::fromInteger(/*isSigned=*/false)},
          {"ConvertFToS", floats::toInteger(/*isSigned=*/true)},
          {"ConvertFToU", floats::toInteger(/*isSigned=*/false)},
      });
}

} // namespace lockstep
