// The `llvm` dialect's instructions, but for memory and control flow.
#include "reference/Values.h"
#include "reference/scalar/Floats.h"
#include "reference/scalar/Integers.h"
#include "reference/scalar/Moves.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;

namespace lockstep {
namespace {

using integers::Result;

void bitwiseOr(Decoder &decoder) {
  if (!cast<LLVM::OrOp>(decoder.op).getIsDisjoint())
    return integers::bitwiseOr(decoder);
  integers::binary([](const APInt &a, const APInt &b) {
    return a.intersects(b) ? Result(Fault::Poison) : a | b;
  })(decoder);
}

/// Under `nneg`, a negative operand gives poison.
Semantics nonNegative(Semantics semantics) {
  return [semantics = std::move(semantics)](Decoder &decoder) {
    semantics(decoder);
    if (!cast<LLVM::NonNegFlagInterface>(decoder.op).getNonNeg())
      return;
    decoder.map([width = decoder.operandScalar(0).width](Machine &, Lane lane) {
      if (loadBits(lane.in(0), width).isNegative())
        *lane.out() = Element::poison();
    });
  };
}

/// Both dialects number their predicates alike.
void compareIntegers(Decoder &decoder) {
  integers::compare(decoder, integers::Predicate(cast<LLVM::ICmpOp>(decoder.op).getPredicate()));
}

void compareFloats(Decoder &decoder) {
  floats::compare(decoder,
                  floats::relationsOf(uint64_t(cast<LLVM::FCmpOp>(decoder.op).getPredicate())));
}

/// One execution turns poison into some value. Among all executions it can still be anything.
void freeze(Decoder &decoder) {
  decoder.emitCopies(decoder.op->getOperands(), decoder.op->getResults());
  if (!decoder.environment.oneExecution)
    return;
  decoder.emit([runs = decoder.layout.runsOf(decoder.op->getResultTypes()),
                result = decoder.result().data](Machine &machine) {
    forEachScalar(runs, [&](const Scalar &scalar, size_t at) {
      if (result[at].isPoison())
        fromBits(APInt(scalar.width, machine.choice), scalar, result + at);
    });
  });
}

void zero(Decoder &decoder) {
  Slot result = decoder.result();
  std::fill_n(result.data, result.size, Element{});
}

void extractValue(Decoder &decoder) {
  moves::extract(decoder, cast<LLVM::ExtractValueOp>(decoder.op).getPosition());
}

void insertValue(Decoder &decoder) {
  moves::insert(decoder, decoder.op->getOperand(0), decoder.op->getOperand(1),
                cast<LLVM::InsertValueOp>(decoder.op).getPosition());
}

void shuffle(Decoder &decoder) {
  moves::shuffle(decoder,
                 llvm::to_vector_of<int64_t>(cast<LLVM::ShuffleVectorOp>(decoder.op).getMask()));
}

} // namespace

Rules readLlvmRules(Operation *op) {
  Rules rules;
  if (!op->getPropertiesStorageSize())
    return rules;
  if (auto flags = dyn_cast<LLVM::FastmathFlagsInterface>(op); flags && flags.getFastmathAttr())
    rules.fastMath = FastMath::from(flags.getFastmathAttr().getValue());
  if (auto flags = dyn_cast<LLVM::IntegerOverflowFlagsInterface>(op)) {
    rules.noSignedWrap = flags.hasNoSignedWrap();
    rules.noUnsignedWrap = flags.hasNoUnsignedWrap();
  }
  if (auto flag = dyn_cast<LLVM::ExactFlagInterface>(op))
    rules.exact = flag.getIsExact();
  // The dialect numbers its rounding modes as LLVM does.
  if (auto mode = dyn_cast<LLVM::RoundingModeOpInterface>(op))
    rules.rounding = llvm::RoundingMode(mode.getRoundingModeAttr().getValue());
  return rules;
}

void defineLlvmCore(OpTable &table) {
  using integers::Division;
  table.define("llvm.", readLlvmRules,
               {
                   {"mlir.constant", moves::constant},
                   {"mlir.poison", moves::poison},
                   {"mlir.undef", moves::poison},
                   {"mlir.zero", zero},
                   {"freeze", freeze},
                   {"select", moves::select},
                   {"bitcast", moves::bitcast},
                   {"extractvalue", extractValue},
                   {"insertvalue", insertValue},
                   {"shufflevector", shuffle},
                   {"extractelement", +[](Decoder &d) { moves::extractDynamic(d, Fault::Poison); }},
                   {"insertelement", +[](Decoder &d) { moves::insertDynamic(d, Fault::Poison); }},

                   {"add", integers::add},
                   {"sub", integers::subtract},
                   {"mul", integers::multiply},
                   {"udiv", division(Division::Unsigned)},
                   {"sdiv", division(Division::Signed)},
                   {"urem", division(Division::UnsignedRemainder)},
                   {"srem", division(Division::SignedRemainder)},
                   {"and", integers::bitwiseAnd},
                   {"or", bitwiseOr},
                   {"xor", integers::bitwiseXor},
                   {"shl", integers::shiftLeft},
                   {"lshr", integers::shiftRightLogical},
                   {"ashr", integers::shiftRightArithmetic},
                   {"icmp", compareIntegers},
                   {"sext", integers::signExtend},
                   {"zext", nonNegative(integers::zeroExtend)},
                   {"trunc", integers::zeroExtend},

                   {"fadd", floats::add()},
                   {"fsub", floats::subtract()},
                   {"fmul", floats::multiply()},
                   {"fdiv", floats::divide()},
                   {"frem", floats::remainder()},
                   {"fneg", floats::negate()},
                   {"fcmp", compareFloats},
                   {"fpext", floats::convert},
                   {"fptrunc", floats::convert},
                   {"sitofp", floats::fromInteger(/*isSigned=*/true)},
                   {"uitofp", nonNegative(floats::fromInteger(/*isSigned=*/false))},
                   {"fptosi", floats::toInteger(/*isSigned=*/true)},
                   {"fptoui", floats::toInteger(/*isSigned=*/false)},
               });
}

} // namespace lockstep
