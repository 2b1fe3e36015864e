// The `affine` dialect.
#include "reference/OpTable.h"
#include "reference/affine/Expression.h"
#include "reference/tensor/Operands.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IntegerSet.h"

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

/// Runs `decodeBody`'s steps for each value of `variable`.
void countedLoop(Decoder &decoder, Value variable, Application lower, Application upper,
                 int64_t step, function_ref<void()> decodeBody) {
  Element *counter = decoder.slot(variable).data;
  Element *end = decoder.temporary(variable.getType()).data;
  unsigned width = decoder.layout.indexWidth;
  Label *test = decoder.label();
  Label *after = decoder.label();
  decoder.emit([=, lower = std::move(lower), upper = std::move(upper)](Machine &machine) {
    *counter = lower.extreme(machine, /*isMax=*/true);
    *end = upper.extreme(machine, /*isMax=*/false);
  });
  decoder.place(test);
  decoder.emitBranch([=](Machine &) {
    return signedOf(*counter, width) < signedOf(*end, width) ? nullptr : after;
  });
  decodeBody();
  decoder.emit([=](Machine &) {
    __int128 next = __int128(signedOf(*counter, width)) + step;
    *counter = integerOf(int64_t(std::min<__int128>(next, signedOf(*end, width))), width);
  });
  decoder.emitJump(test);
  decoder.place(after);
}

void forLoop(Decoder &decoder) {
  auto op = cast<affine::AffineForOp>(decoder.op);
  decoder.emitCopies(op.getInits(), op.getRegionIterArgs());
  countedLoop(decoder, op.getInductionVar(),
              {decoder, op.getLowerBoundMap(), op.getLowerBoundOperands()},
              {decoder, op.getUpperBoundMap(), op.getUpperBoundOperands()}, op.getStepAsInt(), [&] {
                decoder.decodeRegion(op.getRegion(), [&](Operation *yield) {
                  decoder.emitCopies(yield->getOperands(), op.getRegionIterArgs());
                });
              });
  decoder.emitCopies(op.getRegionIterArgs(), op.getResults());
}

/// As with `scf.parallel`, the iterations are taken to be independent.
void parallelLoop(Decoder &decoder) {
  auto op = cast<affine::AffineParallelOp>(decoder.op);
  if (op.getNumResults() > 0)
    return decoder.unsupported("a reduction");
  std::function<void(unsigned)> nest = [&](unsigned depth) {
    if (depth == op.getNumDims())
      return decoder.decodeRegion(op.getRegion(), [](Operation *) {});
    countedLoop(decoder, op.getIVs()[depth],
                {decoder, op.getLowerBoundMap(depth), op.getLowerBoundsOperands()},
                {decoder, op.getUpperBoundMap(depth), op.getUpperBoundsOperands()},
                op.getSteps()[depth], [&] { nest(depth + 1); });
  };
  nest(0);
}

void ifThenElse(Decoder &decoder) {
  auto op = cast<affine::AffineIfOp>(decoder.op);
  IntegerSet set = op.getIntegerSet();
  AffineMap map =
      AffineMap::get(set.getNumDims(), set.getNumSymbols(), set.getConstraints(), op.getContext());
  decoder.decodeThenElse([&](const Label *otherwise) {
    decoder.emitBranch([=, sides = Application(decoder, map, op.getOperands())](Machine &machine) {
      bool holds =
          llvm::equal(sides.results(machine), set.getEqFlags(), [](int64_t side, bool isEquality) {
            return isEquality ? side == 0 : side >= 0;
          });
      return holds ? nullptr : otherwise;
    });
  });
}

/// An outer bound is a promise, and what breaks it is undefined.
void delinearize(Decoder &decoder) {
  auto op = cast<affine::AffineDelinearizeIndexOp>(decoder.op);
  decoder.emit([linear = Indices(decoder, op.getLinearIndex()),
                basis = Indices(decoder, op.getStaticBasis(), op.getDynamicBasis()),
                results = decoder.slots(op.getResults()),
                width = decoder.layout.indexWidth](Machine &machine) {
    int64_t rest = linear.read(machine).front();
    Dims sizes = basis.read(machine);
    if (llvm::any_of(sizes, [](int64_t size) { return size <= 0; }) ||
        !llvm::isUIntN(width - 1, countOf(sizes)))
      return machine.undefined("a basis is not positive");
    for (const Slot &result : llvm::reverse(llvm::drop_begin(results))) {
      int64_t size = sizes.pop_back_val();
      *result.data = integerOf(llvm::mod(rest, size), width);
      rest = llvm::divideFloorSigned(rest, size);
    }
    if (!sizes.empty() && (rest < 0 || rest >= sizes.front()))
      return machine.undefined("an index is out of bounds");
    *results.front().data = integerOf(rest, width);
  });
}

/// So is `disjoint`.
void linearize(Decoder &decoder) {
  auto op = cast<affine::AffineLinearizeIndexOp>(decoder.op);
  decoder.emit([position = Indices(decoder, op.getMultiIndex()),
                basis = Indices(decoder, op.getStaticBasis(), op.getDynamicBasis()),
                isDisjoint = op.getDisjoint(), result = decoder.result().data,
                width = decoder.layout.indexWidth](Machine &machine) {
    Dims indices = position.read(machine);
    Dims sizes = basis.read(machine);
    int64_t sum = indices.front();
    if (sizes.size() == indices.size() && sum >= sizes.front())
      return machine.undefined("an index is out of bounds");
    for (auto [index, size] :
         llvm::zip(llvm::drop_begin(indices), ArrayRef(sizes).take_back(indices.size() - 1))) {
      if (isDisjoint && (index < 0 || index >= size))
        return machine.undefined("an index is out of bounds");
      if (llvm::MulOverflow(sum, size, sum) || llvm::AddOverflow(sum, index, sum) ||
          !llvm::isIntN(width, sum))
        return machine.undefined("an index overflows");
    }
    *result = integerOf(sum, width);
  });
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
                   {"parallel", parallelLoop},
                   {"if", ifThenElse},
                   {"delinearize_index", delinearize},
                   {"linearize_index", linearize},
                   {"yield", nullptr},
               });
}

} // namespace lockstep
