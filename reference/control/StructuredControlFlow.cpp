// The `scf` dialect, and SPIR-V's selection and loop.
#include "reference/Decoder.h"
#include "reference/OpTable.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace lockstep {
namespace {

/// An op that runs its one region once.
void enterRegion(Decoder &decoder) {
  Label *after = decoder.label();
  decoder.decodeYieldingRegion(decoder.op->getRegion(0), after);
  decoder.place(after);
}

void ifThenElse(Decoder &decoder) {
  decoder.decodeThenElse(
      [&](const Label *otherwise) { decoder.emitJumpUnless(decoder.operand(0), otherwise); });
}

void indexSwitch(Decoder &decoder) {
  auto op = cast<scf::IndexSwitchOp>(decoder.op);
  SmallVector<APInt> cases;
  for (int64_t value : op.getCases())
    cases.emplace_back(64, value);
  Label *after = decoder.label();
  decoder.emitSwitch(cases, [&](unsigned target) {
    decoder.decodeYieldingRegion(target ? op.getCaseRegions()[target - 1] : op.getDefaultRegion(),
                                 after);
  });
  decoder.place(after);
}

/// Runs `decodeBody`'s steps for each value of `counter`. A step that is not positive, or that
/// takes the counter past its type's range, is undefined.
void countedLoop(Decoder &decoder, Value counter, Value lower, Value upper, Value step,
                 bool isUnsigned, function_ref<void()> decodeBody) {
  unsigned width = decoder.layout.scalarOf(counter.getType()).width;
  Element *count = decoder.slot(counter).data;
  const Element *end = decoder.slot(upper).data;
  const Element *stride = decoder.slot(step).data;
  Label *test = decoder.label();
  Label *after = decoder.label();
  decoder.emitCopies(lower, counter);
  decoder.place(test);
  decoder.emitBranch([=](Machine &machine) {
    APInt by = loadBits(stride, width);
    if (count->isPoison() || end->isPoison() || stride->isPoison())
      machine.undefined("a loop bound is poison");
    else if (by.isZero() || (!isUnsigned && by.isNegative()))
      machine.undefined("a loop step is not positive");
    APInt at = loadBits(count, width);
    bool goesOn = isUnsigned ? at.ult(loadBits(end, width)) : at.slt(loadBits(end, width));
    return goesOn ? nullptr : after;
  });
  decodeBody();
  decoder.emit([=](Machine &machine) {
    bool overflow = false;
    APInt at = loadBits(count, width);
    APInt by = loadBits(stride, width);
    storeBits(isUnsigned ? at.uadd_ov(by, overflow) : at.sadd_ov(by, overflow), count);
    if (overflow)
      machine.undefined("a loop counter overflows");
  });
  decoder.emitJump(test);
  decoder.place(after);
}

void forLoop(Decoder &decoder) {
  auto op = cast<scf::ForOp>(decoder.op);
  decoder.emitCopies(op.getInitArgs(), op.getRegionIterArgs());
  countedLoop(decoder, op.getInductionVar(), op.getLowerBound(), op.getUpperBound(), op.getStep(),
              op.getUnsignedCmp(), [&] {
                decoder.decodeRegion(op.getRegion(), [&](Operation *yield) {
                  decoder.emitCopies(yield->getOperands(), op.getRegionIterArgs());
                });
              });
  decoder.emitCopies(op.getRegionIterArgs(), op.getResults());
}

/// Iterations and reductions may run in any order. The reductions are taken to be associative and
/// commutative, which those of floats are not.
void parallelLoop(Decoder &decoder) {
  auto op = cast<scf::ParallelOp>(decoder.op);
  for (Type type : op.getResultTypes())
    if (decoder.layout.scalarOf(type).isFloat() && !decoder.environment.oneExecution)
      return decoder.unsupported("a reduction of floats");
  decoder.emitCopies(op.getInitVals(), op.getResults());
  auto reduce = [&](Operation *terminator) {
    for (auto [total, term, region] :
         llvm::zip(op.getResults(), terminator->getOperands(), terminator->getRegions())) {
      decoder.emitCopies({total, term}, region.getArguments());
      decoder.decodeRegion(
          region, [&](Operation *yield) { decoder.emitCopies(yield->getOperands(), total); });
    }
  };
  std::function<void(unsigned)> nest = [&](unsigned depth) {
    if (depth == op.getNumLoops())
      return decoder.decodeRegion(op.getRegion(), reduce);
    countedLoop(decoder, op.getInductionVars()[depth], op.getLowerBound()[depth],
                op.getUpperBound()[depth], op.getStep()[depth], /*isUnsigned=*/false,
                [&] { nest(depth + 1); });
  };
  nest(0);
}

void whileLoop(Decoder &decoder) {
  auto op = cast<scf::WhileOp>(decoder.op);
  Label *test = decoder.label();
  Label *after = decoder.label();
  Label *body = decoder.label();
  Label *leave = decoder.label();
  decoder.emitCopies(op.getInits(), op.getBeforeArguments());
  decoder.place(test);
  decoder.decodeRegion(op.getBefore(), [&](Operation *condition) {
    ValueRange forwarded = condition->getOperands().drop_front();
    decoder.emitJumpUnless(decoder.operand(0), leave);
    decoder.emitCopies(forwarded, op.getAfterArguments());
    decoder.emitJump(body);
    decoder.place(leave);
    decoder.emitCopies(forwarded, op.getResults());
    decoder.emitJump(after);
    decoder.place(body);
  });
  decoder.decodeRegion(op.getAfter(), [&](Operation *yield) {
    decoder.emitCopies(yield->getOperands(), op.getBeforeArguments());
    decoder.emitJump(test);
  });
  decoder.place(after);
}

} // namespace

void defineStructuredControlFlow(OpTable &table) {
  table.define("", nullptr,
               {
                   {"scf.execute_region", enterRegion},
                   {"scf.if", ifThenElse},
                   {"scf.index_switch", indexSwitch},
                   {"scf.for", forLoop},
                   {"scf.parallel", parallelLoop},
                   {"scf.while", whileLoop},
                   {"scf.yield", nullptr},
                   {"scf.condition", nullptr},
                   {"scf.reduce", nullptr},
                   {"scf.reduce.return", nullptr},

                   {"spirv.mlir.selection", enterRegion},
                   {"spirv.mlir.loop", enterRegion},
                   {"spirv.mlir.merge", nullptr},
               });
}

} // namespace lockstep
