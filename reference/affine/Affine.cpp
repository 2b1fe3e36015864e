// The `affine` dialect.
#include "reference/OpTable.h"
#include "reference/affine/Expression.h"
#include "reference/tensor/Operands.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"

using namespace mlir;

namespace lockstep {
namespace {

/// An affine map with its operands.
class Application {
public:
  Application(Decoder &decoder, AffineMap map, ValueRange operands)
      : operands(decoder, operands), width(decoder.layout.indexWidth) {
    for (AffineExpr result : map.getResults())
      expressions.emplace_back(result, map.getNumDims());
  }

  /// A poison operand is undefined.
  Dims results(Machine &machine) const {
    Dims variables = operands.read(machine);
    Dims values;
    for (const Expression &expression : expressions)
      values.push_back(llvm::SignExtend64(expression.evaluate(machine, variables), width));
    return values;
  }

  /// The greatest or the least result, as an index.
  Element extreme(Machine &machine, bool isMax) const {
    Dims values = results(machine);
    return integerOf(isMax ? *llvm::max_element(values) : *llvm::min_element(values), width);
  }

private:
  Indices operands;
  SmallVector<Expression, 1> expressions;
  unsigned width;
};

AffineMap mapOf(Decoder &decoder) {
  return decoder.op->getAttrOfType<AffineMapAttr>("map").getValue();
}

Semantics apply(bool isMax) {
  return [isMax](Decoder &decoder) {
    decoder.emit([isMax, map = Application(decoder, mapOf(decoder), decoder.op->getOperands()),
                  operands = decoder.slots(decoder.op->getOperands()),
                  result = decoder.result().data](Machine &machine) {
      bool isPoison =
          llvm::any_of(operands, [](const Slot &slot) { return slot.data->isPoison(); });
      *result = isPoison ? Element::poison() : map.extreme(machine, isMax);
    });
  };
}

/// A store's operands are a load's, after the value.
Semantics access(Shaped::Access kind) {
  return [kind](Decoder &decoder) {
    bool writes = kind == Shaped::Write;
    ValueRange operands = decoder.op->getOperands().drop_front(writes);
    decoder.emit([=, memref = Shaped(decoder, operands.front()),
                  map = Application(decoder, mapOf(decoder), operands.drop_front()),
                  value = (writes ? decoder.operand(0) : decoder.result()).data](Machine &machine) {
      if (Element *memory = memref.at(machine, map.results(machine), kind))
        *(writes ? memory : value) = *(writes ? value : memory);
    });
  };
}

void forLoop(Decoder &decoder) {
  auto op = cast<affine::AffineForOp>(decoder.op);
  Element *counter = decoder.slot(op.getInductionVar()).data;
  Element *end = decoder.temporary(op.getInductionVar().getType()).data;
  unsigned width = decoder.layout.indexWidth;
  Label *test = decoder.label();
  Label *after = decoder.label();
  decoder.emit([=, lower = Application(decoder, op.getLowerBoundMap(), op.getLowerBoundOperands()),
                upper = Application(decoder, op.getUpperBoundMap(), op.getUpperBoundOperands())](
                   Machine &machine) {
    *counter = lower.extreme(machine, /*isMax=*/true);
    *end = upper.extreme(machine, /*isMax=*/false);
  });
  decoder.emitCopies(op.getInits(), op.getRegionIterArgs());
  decoder.place(test);
  decoder.emitBranch([=](Machine &) {
    return signedOf(*counter, width) < signedOf(*end, width) ? nullptr : after;
  });
  decoder.decodeRegion(op.getRegion(), [&](Operation *yield) {
    decoder.emitCopies(yield->getOperands(), op.getRegionIterArgs());
    decoder.emit([=, step = op.getStepAsInt()](Machine &) {
      __int128 next = __int128(signedOf(*counter, width)) + step;
      *counter = integerOf(int64_t(std::min<__int128>(next, signedOf(*end, width))), width);
    });
    decoder.emitJump(test);
  });
  decoder.place(after);
  decoder.emitCopies(op.getRegionIterArgs(), op.getResults());
}

} // namespace

void defineAffine(OpTable &table) {
  table.define("affine.", nullptr,
               {
                   {"apply", apply(/*isMax=*/false)},
                   {"min", apply(/*isMax=*/false)},
                   {"max", apply(/*isMax=*/true)},
                   {"load", access(Shaped::Read)},
                   {"store", access(Shaped::Write)},
                   {"for", forLoop},
                   {"yield", nullptr},
               });
}

} // namespace lockstep
