#include "fuzz/generators/sparse/Body.h"

using namespace mlir;

namespace lockstep::sparsegen {
namespace {

class BodyBuilder {
public:
  BodyBuilder(Scalars &scalars, Block &block, const Outline &outline)
      : scalars(scalars), choices(scalars.choices), outline(outline), type(outline.type),
        inputs(block.getArguments().drop_back()), output(block.getArguments().back()) {}

  Body elementwise() {
    if (inputs.empty())
      return {scalars.transform(output, /*isFree=*/false)};
    if (Value custom = choices.percent(10) ? structural() : Value())
      return {custom};
    if (inputs.size() == 1 && choices.percent(outline.isSparse.back() ? 30 : 2))
      return retyped(drawSelect(scalars, inputs[0]));
    if (inputs.size() <= 2 && choices.percent(inputs.size() == 1    ? 5
                                              : outline.isSparse[1] ? 30
                                                                    : 8))
      return retyped(comparison());
    if (inputs.size() == 3 && !outline.isSparse[2] && choices.percent(20)) {
      inputs[1].setType(inputs[0].getType());
      return retyped(
          scalars.select(scalars.compare(inputs[2], scalars.invariant(inputs[2].getType())),
                         inputs[0], inputs[1]));
    }
    Value value = expression();
    if (!outline.isSparse.back() && choices.percent(20))
      return {combineEitherWay(output, value)};
    return {value};
  }

  Body reduction() {
    if (choices.percent(13)) {
      Fold fold = Fold::draw(choices, type);
      Value custom = choices.percent(40) ? structural() : Value();
      return {drawReduce(scalars, fold, output, custom ? custom : expression()), fold.identity};
    }
    if (inputs.size() == 1 && inputs[0].getType() == type && choices.percent(12))
      return {applyEitherWay(Fold::draw(choices, type).name, output, inputs[0])};
    Value value = expression();
    // Any update has a meaning where the points come in one order only.
    if (outline.reductionLoops == 1 && choices.percent(5))
      value = combineEitherWay(output, value);
    bool isFloat = isa<FloatType>(type);
    if (choices.percent(15))
      return {scalars.apply(isFloat ? "arith.subf" : "arith.subi", {output, value})};
    StringRef name = choices.pick({"arith.addi", "arith.addi", "arith.ori", "arith.xori"});
    return {applyEitherWay(isFloat ? "arith.addf" : name, output, value)};
  }

private:
  Body retyped(Value yielded) {
    output.setType(yielded.getType());
    return {yielded};
  }

  Value applyEitherWay(StringRef name, Value a, Value b) {
    return choices.percent(60) ? scalars.apply(name, {a, b}) : scalars.apply(name, {b, a});
  }

  Value combineEitherWay(Value a, Value b) {
    return choices.percent(50) ? scalars.combine(a, b, /*isFree=*/false)
                               : scalars.combine(b, a, /*isFree=*/false);
  }

  /// An op that follows the stored sets, if it can take all inputs; else null.
  Value structural() {
    if (inputs.size() == 1)
      return drawUnary(scalars, inputs[0], type);
    return inputs.size() == 2 ? drawBinary(scalars, inputs[0], inputs[1], type) : Value();
  }

  Value comparison() {
    Value left = inputs[0];
    Value right = inputs.size() == 2 ? scalars.cast(inputs[1], left.getType())
                                     : scalars.invariant(left.getType());
    Value holds = scalars.compare(left, right);
    return choices.percent(25) ? scalars.cast(holds, type) : holds;
  }

  Value term(Value value, bool isSparse) {
    value = scalars.cast(value, type);
    for (unsigned count = 0; count < 3 && choices.percent(25); ++count)
      value = scalars.transform(value, !isSparse && choices.percent(30));
    return value;
  }

  /// An expression of all inputs.
  Value expression() {
    SmallVector<Value, 4> terms;
    Value dense;
    for (auto [input, isSparse] : llvm::zip(inputs, outline.isSparse)) {
      Value value = term(input, isSparse);
      if (isSparse)
        terms.push_back(value);
      else if (dense && choices.percent(outline.isProduct ? 15 : 50))
        dense = scalars.combine(dense, value, /*isFree=*/true);
      else
        dense = dense ? scalars.multiply(dense, value) : value;
    }
    if (dense)
      terms.push_back(dense);
    if (choices.percent(8))
      terms.push_back(scalars.position(type));
    if (choices.percent(6))
      terms.push_back(choices.pick(terms));
    Value value = terms.front();
    for (Value next : llvm::drop_begin(terms))
      value = choices.percent(outline.isProduct ? 85 : 35) ? scalars.multiply(value, next)
                                                           : combineEitherWay(value, next);
    bool isBare = isa<BlockArgument>(value) && outline.reductionLoops == 0;
    return choices.percent(isBare ? 85 : 20) ? scalars.transform(value, /*isFree=*/false) : value;
  }

  Scalars &scalars;
  Choices &choices;
  const Outline &outline;
  Type type;
  MutableArrayRef<BlockArgument> inputs;
  BlockArgument output;
};

} // namespace

Body drawBody(Scalars &scalars, Block &block, const Outline &outline) {
  BodyBuilder builder(scalars, block, outline);
  return outline.reductionLoops > 0 ? builder.reduction() : builder.elementwise();
}

} // namespace lockstep::sparsegen
