#include "fuzz/generators/sparse/Scalars.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace lockstep::sparsegen {
namespace {

using enum Admission;

constexpr auto scalarOps = std::to_array<ScalarOp>({
    {"math.absi", "math.absf", 1, Always},
    {"", "arith.negf", 1, Always},
    {"", "math.ceil", 1, Always},
    {"", "math.floor", 1, Always},
    {"", "math.sqrt", 1, Always},
    {"", "math.expm1", 1, Always},
    {"", "math.log1p", 1, Always},
    {"", "math.sin", 1, Always},
    {"", "math.tanh", 1, Always},
    {"arith.muli", "arith.mulf", 2, Always},
    {"arith.addi", "arith.addf", 2, Always},
    {"arith.subi", "arith.subf", 2, Always},
    {"arith.andi", "", 2, Always},
    {"arith.ori", "", 2, Always},
    {"arith.xori", "", 2, Always},
    {"arith.divsi", "arith.divf", 2, Divisor},
    {"arith.divui", "", 2, Divisor},
    {"arith.shli", "", 2, Count},
    {"arith.shrsi", "", 2, Count},
    {"arith.shrui", "", 2, Count},
    {"math.ctpop", "math.exp", 1, DenseOnly},
    {"math.ctlz", "math.roundeven", 1, DenseOnly},
    {"arith.minsi", "arith.minimumf", 2, DenseOnly},
    {"arith.maxsi", "arith.maximumf", 2, DenseOnly},
    {"arith.minui", "arith.minnumf", 2, DenseOnly},
    {"arith.maxui", "arith.maxnumf", 2, DenseOnly},
    {"arith.remsi", "", 2, DenseOnly},
    {"arith.remui", "", 2, DenseOnly},
});

bool divides(const ScalarOp &op) {
  return op.admission == Divisor || op.onIntegers.starts_with("arith.rem");
}

} // namespace

Value Scalars::apply(StringRef name, ValueRange operands) {
  return function.create(name, operands, operands.back().getType())->getResult(0);
}

Value Scalars::cast(Value value, Type to) {
  Type from = value.getType();
  if (from == to)
    return value;
  bool fromFloat = isa<FloatType>(from);
  bool toFloat = isa<FloatType>(to);
  bool hasIndex = from.isIndex() || to.isIndex();
  if (hasIndex && (fromFloat || toFloat))
    return cast(cast(value, function.builder.getI32Type()), to);
  if (fromFloat && toFloat && widthOf(from) == widthOf(to))
    return cast(cast(value, function.builder.getF32Type()), to);
  bool widens = widthOf(to) > widthOf(from);
  bool isSigned = choices.percent(50);
  StringRef name = widens ? (isSigned ? "arith.extsi" : "arith.extui") : "arith.trunci";
  if (hasIndex)
    name = "arith.index_cast";
  else if (fromFloat && toFloat)
    name = widens ? "arith.extf" : "arith.truncf";
  else if (widthOf(from) == widthOf(to) && choices.percent(30))
    name = "arith.bitcast";
  else if (fromFloat)
    name = isSigned ? "arith.fptosi" : "arith.fptoui";
  else if (toFloat)
    name = isSigned ? "arith.sitofp" : "arith.uitofp";
  return function.create(name, value, to)->getResult(0);
}

Value Scalars::compare(Value left, Value right) {
  bool isFloat = isa<FloatType>(left.getType());
  int64_t last =
      isFloat ? arith::getMaxEnumValForCmpFPredicate() : arith::getMaxEnumValForCmpIPredicate();
  NamedAttribute predicate("predicate",
                           function.builder.getI64IntegerAttr(choices.between(0, last)));
  return function
      .create(isFloat ? "arith.cmpf" : "arith.cmpi", {left, right}, function.builder.getI1Type(),
              predicate)
      ->getResult(0);
}

Value Scalars::select(Value condition, Value yes, Value no) {
  return apply("arith.select", {condition, yes, no});
}

Value Scalars::multiply(Value left, Value right) {
  return apply(isa<FloatType>(left.getType()) ? "arith.mulf" : "arith.muli", {left, right});
}

const ScalarOp &Scalars::drawOp(Type type, function_ref<bool(const ScalarOp &)> fits) {
  SmallVector<const ScalarOp *, 32> options;
  for (const ScalarOp &op : scalarOps)
    if (!op.nameFor(type).empty() && fits(op) &&
        // The one boolean divisor is -1, by which only 0 can be divided.
        !(type.isInteger(1) && divides(op) && op.onIntegers.ends_with("si")))
      options.append(op.admission == Always && op.operands == 2 ? 2 : 1, &op);
  return *choices.pick(options);
}

Value Scalars::rectify(Value value) {
  OpBuilder &builder = function.builder;
  Value zero = constant(builder.getZeroAttr(value.getType()));
  if (isa<FloatType>(value.getType()))
    return select(
        arith::CmpFOp::create(builder, value.getLoc(),
                              choices.pick({arith::CmpFPredicate::OGT, arith::CmpFPredicate::UGT}),
                              value, zero),
        value, zero);
  return select(
      arith::CmpIOp::create(builder, value.getLoc(),
                            choices.pick({arith::CmpIPredicate::sgt, arith::CmpIPredicate::ugt}),
                            value, zero),
      value, zero);
}

Value Scalars::transform(Value value, bool isFree) {
  Type type = value.getType();
  if (isa<BlockArgument>(value) && choices.percent(6))
    return rectify(value);
  const ScalarOp &op =
      drawOp(type, [&](const ScalarOp &each) { return isFree || each.admission != DenseOnly; });
  StringRef name = op.nameFor(type);
  if (op.operands == 1)
    return apply(name, value);
  if (divides(op)) {
    Range nonzero = !isa<FloatType>(type) ? Range::integers(1, -1)
                    : choices.percent(50) ? Range::floats(0.25, 64)
                                          : Range::floats(-64, -0.25);
    return apply(name, {value, isFree ? invariant(type, nonzero) : constantIn(type, nonzero)});
  }
  if (op.admission == Count)
    return apply(name, {value, invariant(type, Range::integers(0, widthOf(type) - 1))});
  Value other = invariant(type);
  return choices.percent(70) ? apply(name, {value, other}) : apply(name, {other, value});
}

Value Scalars::combine(Value left, Value right, bool isFree) {
  Type type = left.getType();
  if (isFree && choices.percent(10))
    return select(compare(left, right), left, choices.percent(70) ? right : invariant(type));
  const ScalarOp &op = drawOp(type, [&](const ScalarOp &each) {
    return each.operands == 2 && (isFree || each.admission == Always);
  });
  if (!isa<FloatType>(type) && op.admission == Count) {
    int64_t counts = llvm::bit_floor(widthOf(type)) - 1;
    right = apply("arith.andi", {right, constant(function.builder.getIntegerAttr(type, counts))});
  } else if (!isa<FloatType>(type) && divides(op)) {
    if (isa<BlockArgument>(right) && choices.percent(70))
      divisors.push_back(right);
    else
      right = apply("arith.ori", {right, constant(function.builder.getOneAttr(type))});
  }
  return apply(op.nameFor(type), {left, right});
}

Value Scalars::constant(TypedAttr value) {
  OpBuilder::InsertionGuard guard(function.builder);
  function.builder.setInsertionPointToStart(&function.body.front());
  return function.constant(value);
}

Value Scalars::constantIn(Type type, const std::optional<Range> &range) {
  OpBuilder::InsertionGuard guard(function.builder);
  function.builder.setInsertionPointToStart(&function.body.front());
  return function.constant(type, range);
}

Value Scalars::invariant(Type type, const std::optional<Range> &range) {
  std::optional<Range> within = range;
  if (!range && isa<FloatType>(type) && choices.percent(80))
    within = Range::floats(-4, 4);
  return choices.percent(65) ? constantIn(type, within) : function.argument(type, within);
}

Value Scalars::position(Type type) {
  NamedAttribute loop("dim", function.builder.getI64IntegerAttr(choices.between(0, loops - 1)));
  return cast(
      function.create("linalg.index", {}, function.builder.getIndexType(), loop)->getResult(0),
      type);
}

} // namespace lockstep::sparsegen
