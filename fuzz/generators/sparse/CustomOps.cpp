// The `sparse_tensor` ops that say what happens at stored and at absent entries.
#include "fuzz/generators/sparse/Body.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"

using namespace mlir;

namespace lockstep::sparsegen {
namespace {

struct FoldOp {
  StringLiteral name;
  arith::AtomicRMWKind kind;
};

using enum arith::AtomicRMWKind;
constexpr auto integerFolds = std::to_array<FoldOp>({{"arith.addi", addi},
                                                     {"arith.muli", muli},
                                                     {"arith.andi", andi},
                                                     {"arith.ori", ori},
                                                     {"arith.xori", xori},
                                                     {"arith.minsi", mins},
                                                     {"arith.maxsi", maxs},
                                                     {"arith.minui", minu},
                                                     {"arith.maxui", maxu}});
constexpr auto floatFolds = std::to_array<FoldOp>({{"arith.addf", addf},
                                                   {"arith.mulf", mulf},
                                                   {"arith.minimumf", minimumf},
                                                   {"arith.maximumf", maximumf},
                                                   {"arith.minnumf", minnumf},
                                                   {"arith.maxnumf", maxnumf}});

/// Gives `region` a block with arguments like `operands`, which yields what `compute` makes of
/// them.
void fill(Scalars &scalars, Region &region, ValueRange operands,
          function_ref<Value(ValueRange)> compute) {
  OpBuilder &builder = scalars.function.builder;
  OpBuilder::InsertionGuard guard(builder);
  Location location = scalars.function.location();
  Block *block = builder.createBlock(&region, {}, operands.getTypes(),
                                     SmallVector<Location>(operands.size(), location));
  sparse_tensor::YieldOp::create(builder, location, compute(block->getArguments()));
}

/// A position, which a region cannot ask for itself, or an invariant.
Value outsider(Scalars &scalars, Type type) {
  return scalars.choices.percent(25) ? scalars.position(scalars.function.builder.getIndexType())
                                     : scalars.invariant(type);
}

/// Makes `region` any function from `operand` to `type`.
void fillWithFunction(Scalars &scalars, Region &region, Value operand, Type type) {
  Value other = scalars.choices.percent(40) ? outsider(scalars, type) : Value();
  fill(scalars, region, operand, [&](ValueRange values) {
    Value own = scalars.cast(values[0], type);
    return other ? scalars.combine(scalars.cast(other, type), own, /*isFree=*/true)
                 : scalars.transform(own, /*isFree=*/true);
  });
}

} // namespace

Value drawUnary(Scalars &scalars, Value value, Type type) {
  OperationState state(scalars.function.location(), "sparse_tensor.unary", value, type);
  Region *present = state.addRegion();
  Region *absent = state.addRegion();
  bool hasPresent = scalars.choices.percent(92);
  if (hasPresent)
    fillWithFunction(scalars, *present, value, type);
  if (!hasPresent || scalars.choices.percent(25))
    fill(scalars, *absent, {}, [&](ValueRange) { return scalars.invariant(type); });
  return scalars.function.builder.create(state)->getResult(0);
}

Value drawBinary(Scalars &scalars, Value left, Value right, Type type) {
  Choices &choices = scalars.choices;
  OperationState state(scalars.function.location(), "sparse_tensor.binary", {left, right}, type);
  Region *overlap = state.addRegion();
  bool hasOverlap = choices.percent(90);
  if (hasOverlap)
    fill(scalars, *overlap, {left, right}, [&](ValueRange values) {
      Value first = scalars.cast(values[0], type);
      return scalars.combine(first, scalars.cast(values[1], type), /*isFree=*/true);
    });
  for (auto [operand, identity] : {std::pair(left, "left_identity"), {right, "right_identity"}}) {
    Region *alone = state.addRegion();
    if (operand.getType() == type && choices.percent(30))
      state.addAttribute(identity, scalars.function.builder.getUnitAttr());
    else if (!hasOverlap || choices.percent(40))
      fillWithFunction(scalars, *alone, operand, type);
  }
  return scalars.function.builder.create(state)->getResult(0);
}

Value drawSelect(Scalars &scalars, Value value) {
  Type type = value.getType();
  Value bound = outsider(scalars, type);
  OperationState state(scalars.function.location(), "sparse_tensor.select", value, type);
  fill(scalars, *state.addRegion(), value,
       [&](ValueRange values) { return scalars.compare(values[0], scalars.cast(bound, type)); });
  return scalars.function.builder.create(state)->getResult(0);
}

Fold Fold::draw(Choices &choices, Type type) {
  // The extremes of `index` depend on its width.
  FoldOp op = isa<FloatType>(type) ? choices.pick(floatFolds)
              : type.isIndex()     ? choices.pick(ArrayRef(integerFolds).take_front(2))
                                   : choices.pick(integerFolds);
  OpBuilder builder(type.getContext());
  return {op.name, arith::getIdentityValueAttr(op.kind, type, builder, builder.getUnknownLoc())};
}

Value drawReduce(Scalars &scalars, const Fold &fold, Value accumulator, Value value) {
  OpBuilder &builder = scalars.function.builder;
  OperationState state(scalars.function.location(), "sparse_tensor.reduce",
                       {accumulator, value, scalars.constant(fold.identity)}, value.getType());
  if (scalars.choices.percent(40))
    std::swap(state.operands[0], state.operands[1]);
  fill(scalars, *state.addRegion(), {accumulator, value}, [&](ValueRange values) -> Value {
    using enum arith::CmpIPredicate;
    bool isStrict = scalars.choices.percent(50);
    auto order = llvm::StringSwitch<std::optional<arith::CmpIPredicate>>(fold.name)
                     .Case("arith.minsi", isStrict ? slt : sle)
                     .Case("arith.maxsi", isStrict ? sgt : sge)
                     .Case("arith.minui", isStrict ? ult : ule)
                     .Case("arith.maxui", isStrict ? ugt : uge)
                     .Default(std::nullopt);
    if (!order || scalars.choices.percent(60))
      return scalars.apply(fold.name, values);
    bool isInverted = scalars.choices.percent(50);
    Value holds = arith::CmpIOp::create(builder, state.location,
                                        isInverted ? arith::invertPredicate(*order) : *order,
                                        values[0], values[1]);
    return scalars.select(holds, values[isInverted], values[!isInverted]);
  });
  return builder.create(state)->getResult(0);
}

} // namespace lockstep::sparsegen
