// Programs of `arith` ops, with some `math` and control flow around them.
#include "fuzz/generators/Generators.h"
#include "fuzz/generators/Resources.h"

#include "fuzz/generators/ScalarGenerator.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVDialect.h"
#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"

using namespace mlir;

namespace lockstep {
namespace {

using enum OpSignature::Trait;
constexpr unsigned fixed = Bool | Integer;
constexpr unsigned whole = fixed | Index;
constexpr unsigned real = Float | Fast;

constexpr auto arithOps = std::to_array<OpSignature>({
    {"arith.addi", whole | Wraps, "TT", "T"},
    {"arith.subi", whole | Wraps, "TT", "T"},
    {"arith.muli", whole | Wraps, "TT", "T"},
    {"arith.divui", whole | Exact, "TD", "T"},
    {"arith.divsi", whole | Exact, "VD", "T"},
    {"arith.ceildivui", whole, "TD", "T"},
    {"arith.ceildivsi", whole, "VD", "T"},
    {"arith.floordivsi", whole, "VD", "T"},
    {"arith.remui", whole, "TD", "T"},
    {"arith.remsi", whole, "VD", "T"},
    {"arith.addui_extended", whole, "TT", "TB"},
    {"arith.mulsi_extended", whole, "TT", "TT"},
    {"arith.mului_extended", whole, "TT", "TT"},
    {"arith.andi", whole, "TT", "T"},
    {"arith.ori", whole, "TT", "T"},
    {"arith.xori", whole, "TT", "T"},
    {"arith.shli", whole | Wraps, "TS", "T"},
    {"arith.shrui", whole | Exact, "TS", "T"},
    {"arith.shrsi", whole | Exact, "TS", "T"},
    {"arith.minsi", whole, "TT", "T"},
    {"arith.maxsi", whole, "TT", "T"},
    {"arith.minui", whole, "TT", "T"},
    {"arith.maxui", whole, "TT", "T"},
    {"arith.cmpi", whole | Compares, "TT", "B"},
    {"arith.select", whole | Float, "?TT", "T"},
    {"arith.extsi", fixed, "T", "W"},
    {"arith.extui", fixed, "T", "W"},
    {"arith.trunci", Integer | Wraps, "T", "N"},
    {"arith.index_cast", whole, "T", "X"},
    {"arith.index_castui", whole, "T", "X"},
    {"arith.bitcast", Integer | Float, "T", "E"},
    {"arith.addf", real, "TT", "T"},
    {"arith.subf", real, "TT", "T"},
    {"arith.mulf", real, "TT", "T"},
    {"arith.divf", real, "TT", "T"},
    {"arith.remf", real, "AD", "T"},
    {"arith.negf", real, "T", "T"},
    {"arith.minimumf", real, "TT", "T"},
    {"arith.maximumf", real, "TT", "T"},
    {"arith.minnumf", real, "TT", "T"},
    {"arith.maxnumf", real, "TT", "T"},
    {"arith.cmpf", real | Compares, "TT", "B"},
    {"arith.extf", real, "T", "W"},
    {"arith.truncf", real | Rounds, "T", "N"},
    {"arith.scaling_extf", real, "TP", "W"},
    {"arith.scaling_truncf", real | Rounds, "TP", "N"},
    {"arith.sitofp", fixed, "T", "F"},
    {"arith.uitofp", fixed, "T", "F"},
    {"arith.fptosi", Float, "C", "I"},
    {"arith.fptoui", Float, "c", "I"},
});

constexpr auto mathOps = std::to_array<OpSignature>({
    {"math.absi", fixed, "T", "T"},     {"math.ctlz", fixed, "T", "T"},
    {"math.cttz", fixed, "T", "T"},     {"math.ctpop", fixed, "T", "T"},
    {"math.ipowi", Integer, "Te", "T"}, {"math.absf", real, "T", "T"},
    {"math.ceil", real, "T", "T"},      {"math.floor", real, "T", "T"},
    {"math.round", real, "T", "T"},     {"math.roundeven", real, "T", "T"},
    {"math.trunc", real, "T", "T"},     {"math.copysign", real, "TT", "T"},
    {"math.clampf", real, "TLH", "T"},  {"math.fma", real, "TTT", "T"},
    {"math.isnan", real, "T", "B"},     {"math.isinf", real, "T", "B"},
    {"math.isfinite", real, "T", "B"},  {"math.isnormal", real, "T", "B"},
    {"math.acos", real, "U", "T"},      {"math.acosh", real, "G", "T"},
    {"math.asin", real, "U", "T"},      {"math.asinh", real, "A", "T"},
    {"math.atan", real, "T", "T"},      {"math.atan2", real, "TT", "T"},
    {"math.atanh", real, "U", "T"},     {"math.cbrt", real, "T", "T"},
    {"math.cos", real, "A", "T"},       {"math.cosh", real, "A", "T"},
    {"math.erf", real, "A", "T"},       {"math.erfc", real, "A", "T"},
    {"math.exp", real, "A", "T"},       {"math.exp2", real, "A", "T"},
    {"math.expm1", real, "A", "T"},     {"math.fpowi", real, "Ae", "T"},
    {"math.log", real, "P", "T"},       {"math.log10", real, "P", "T"},
    {"math.log1p", real, "P", "T"},     {"math.log2", real, "P", "T"},
    {"math.powf", real, "PA", "T"},     {"math.rsqrt", real, "P", "T"},
    {"math.sin", real, "A", "T"},       {"math.sincos", real, "A", "TT"},
    {"math.sinh", real, "A", "T"},      {"math.sqrt", real, "P", "T"},
    {"math.tan", real, "U", "T"},       {"math.tanh", real, "A", "T"},
});

/// Half of the targets have only what every device has.
spirv::TargetEnvAttr chooseTarget(MLIRContext *context, Choices &choices) {
  using enum spirv::Capability;
  SmallVector<spirv::Capability> capabilities = {choices.percent(15) ? Kernel : Shader};
  unsigned share = choices.pick({0, 0, 50, 100});
  for (spirv::Capability optional : {Int8, Int16, Int64, Float16, Float64})
    if (choices.percent(share))
      capabilities.push_back(optional);
  SmallVector<spirv::Extension> extensions;
  if (choices.percent(25))
    extensions.push_back(spirv::Extension::SPV_KHR_no_integer_wrap_decoration);
  auto version =
      choices.pick({spirv::Version::V_1_0, spirv::Version::V_1_3, spirv::Version::V_1_5});
  return spirv::TargetEnvAttr::get(
      spirv::VerCapExtAttr::get(version, capabilities, extensions, context),
      spirv::getDefaultResourceLimits(context));
}

/// The usual types, and now and then one that is unusual or that the target cannot even emulate.
SmallVector<Type> chooseTypes(Workshop &workshop) {
  Builder b(workshop.module.getContext());
  Choices &choices = workshop.choices;
  SmallVector<Type> types = {b.getI1Type(), b.getI32Type(), b.getI32Type(), b.getIndexType(),
                             b.getF32Type()};
  if (choices.percent(65))
    llvm::append_range(types, ArrayRef<Type>{b.getI8Type(), b.getI16Type(), b.getF16Type()});
  for (Type wide : {Type(b.getI64Type()), Type(b.getF64Type())})
    if (!workshop.target.lacks(wide) || choices.below(300) == 0)
      types.push_back(wide);
  if (choices.percent(15)) {
    unsigned widest = workshop.target.lacks(b.getI64Type()) ? 31 : 63;
    types.push_back(b.getIntegerType(choices.percent(60) ? choices.pick({2, 4, 4, 13, 24})
                                                         : choices.between(2, widest)));
  }
  if (choices.percent(4))
    types.push_back(b.getBF16Type());
  if (choices.percent(2))
    types.push_back(choices.pick<Type>(
        {b.getIntegerType(128), b.getType<Float8E5M2Type>(), b.getType<Float8E4M3FNType>()}));
  return types;
}

class ArithGenerator final : public ScalarGenerator {
public:
  explicit ArithGenerator(Workshop &workshop)
      : ScalarGenerator(workshop, Palette(workshop, chooseTypes(workshop), {1, 2, 3, 4}),
                        {"arith.andi", "arith.ori"}, arithOps) {
    flagShare = choices.percent(20) ? 20 : 0;
    controlShare = includes(25) ? 8 : 0;
    if (includes(25))
      llvm::append_range(mix, ArrayRef(chooseMix(workshop, mathOps)));
  }

  void generate() {
    FunctionBuilder function(workshop);
    grow(function, choices.between(22, 32));
    SmallVector<Value> outputs = function.unusedValues();
    if (choices.percent(6))
      if (Value table = addTable(function); function.isAllowed(table.getDefiningOp()))
        outputs.push_back(table);
    func::ReturnOp::create(function.builder, function.location(), outputs);
    function.finish<func::FuncOp>("f", ValueRange(outputs).getTypes());
  }

private:
  Attributes attributesFor(const OpSignature &signature, Builder &b) override {
    Attributes attributes;
    auto takes = [&](unsigned trait) {
      return (signature.traits & trait) && choices.percent(flagShare);
    };
    if (signature.traits & Compares)
      attributes.emplace_back(
          "predicate", b.getI64IntegerAttr(choices.below(signature.traits & Float ? 16 : 10)));
    if (takes(Wraps))
      attributes.emplace_back("overflowFlags",
                              b.getAttr<arith::IntegerOverflowFlagsAttr>(
                                  arith::IntegerOverflowFlags(choices.between(1, 3))));
    if (takes(Exact))
      attributes.emplace_back("isExact", b.getUnitAttr());
    if (takes(Fast))
      attributes.emplace_back("fastmath", b.getAttr<arith::FastMathFlagsAttr>(arith::FastMathFlags(
                                              choices.percent(90) ? 1 << choices.below(7) : 127)));
    if ((signature.traits & Rounds) && choices.percent(20))
      attributes.emplace_back("roundingmode", b.getAttr<arith::RoundingModeAttr>(
                                                  arith::RoundingMode(choices.below(5))));
    return attributes;
  }

  /// A constant tensor, which is the only kind that SPIR-V can hold.
  Value addTable(FunctionBuilder &function) {
    SmallVector<int64_t, 2> shape(choices.between(1, 2));
    for (int64_t &size : shape)
      size = choices.between(1, 3);
    Type element = choices.pick(palette.favourites);
    auto table =
        function.constant(RankedTensorType::get(shape, element)).getDefiningOp<arith::ConstantOp>();
    if (!element.isIndex() && choices.percent(25))
      table.setValueAttr(toResource(cast<DenseElementsAttr>(table.getValue())));
    return table;
  }

  /// A few ops at the end of `block`, then `leave` with a value of `type`.
  void fill(FunctionBuilder &function, Block *block, Type type, function_ref<void(Value)> leave) {
    function.within(block, [&] {
      grow(function, choices.below(3));
      leave(function.pick(type));
    });
  }

  void fillAndYield(FunctionBuilder &function, Block *block, Type type) {
    fill(function, block, type,
         [&](Value value) { scf::YieldOp::create(function.builder, function.location(), value); });
  }

  void addControl(FunctionBuilder &function) override {
    Type type = palette.shaped(choices, choices.pick(palette.favourites));
    switch (choices.below(8)) {
    case 0:
    case 1:
      return addIf(function, type);
    case 2:
      return addFor(function, type);
    case 3:
      return addWhile(function, type);
    case 4:
      return addSwitch(function, type);
    case 5:
      return addCall(function, type);
    case 6:
      return addRegion(function, type);
    default:
      return addBranch(function, type);
    }
  }

  void addIf(FunctionBuilder &function, Type type) {
    Value condition = function.pick(function.builder.getI1Type());
    auto op = scf::IfOp::create(function.builder, function.location(), type, condition,
                                /*withElseRegion=*/true);
    fillAndYield(function, op.thenBlock(), type);
    fillAndYield(function, op.elseBlock(), type);
    function.offer(op);
  }

  void addRegion(FunctionBuilder &function, Type type) {
    auto op = scf::ExecuteRegionOp::create(function.builder, function.location(), type);
    fillAndYield(function, &op.getRegion().emplaceBlock(), type);
    function.offer(op);
  }

  void addFor(FunctionBuilder &function, Type type) {
    Type counter =
        choices.pick<Type>({function.builder.getIndexType(), function.builder.getI32Type()});
    Value lower = function.integer(counter, choices.between(-1, 1));
    Value upper = smallCount(function, counter);
    Value step = function.integer(counter, choices.between(1, 2));
    Value start = function.pick(type);
    auto op = scf::ForOp::create(function.builder, function.location(), lower, upper, step, start,
                                 /*bodyBuilder=*/nullptr, /*unsignedCmp=*/choices.percent(15));
    fillAndYield(function, op.getBody(), type);
    function.offer(op);
  }

  void addWhile(FunctionBuilder &function, Type type) {
    OpBuilder &b = function.builder;
    Type counter = counterType("arith.cmpi", "arith.subi");
    SmallVector<Value> starts = {smallCount(function, counter), function.pick(type)};
    SmallVector<Type> types = {counter, type};
    auto op = scf::WhileOp::create(b, function.location(), types, starts);
    auto blockIn = [&](Region &region) {
      Block *block = &region.emplaceBlock();
      block->addArguments(types, {function.location(), function.location()});
      return block;
    };
    Block *test = blockIn(op.getBefore());
    fill(function, test, type, [&](Value value) {
      Value zero = function.integer(counter, 0);
      Value goesOn = test->getArgument(0);
      if (!counter.isInteger(1))
        goesOn =
            arith::CmpIOp::create(b, function.location(), arith::CmpIPredicate::sgt, goesOn, zero);
      scf::ConditionOp::create(b, function.location(), goesOn,
                               ValueRange{test->getArgument(0), value});
    });
    Block *body = blockIn(op.getAfter());
    fill(function, body, type, [&](Value value) {
      Value left = function.integer(counter, counter.isInteger(1) ? 0 : 1);
      if (!counter.isInteger(1))
        left = arith::SubIOp::create(b, function.location(), body->getArgument(0), left);
      scf::YieldOp::create(b, function.location(), ValueRange{left, value});
    });
    function.offer(op);
  }

  void addSwitch(FunctionBuilder &function, Type type) {
    Value selector = smallCount(function, function.builder.getIndexType());
    auto op = scf::IndexSwitchOp::create(function.builder, function.location(), type, selector,
                                         ArrayRef<int64_t>{0, 2}, /*caseRegionsCount=*/2);
    for (Region &region : op->getRegions())
      fillAndYield(function, &region.emplaceBlock(), type);
    function.offer(op);
  }

  void addCall(FunctionBuilder &caller, Type type) {
    if (!workshop.steering.allowsOp("func.call"))
      return;
    FunctionBuilder function(workshop);
    fill(function, &function.body.front(), type, [&](Value value) {
      func::ReturnOp::create(function.builder, function.location(), value);
    });
    auto callee = function.finish<func::FuncOp>("g" + std::to_string(callees++), type);
    SmallVector<Value> operands = caller.operandsFor(callee);
    if (!caller.offer(func::CallOp::create(caller.builder, caller.location(), callee, operands)))
      callee.erase();
  }

  /// A triangle of blocks; the function goes on in the last.
  void addBranch(FunctionBuilder &function, Type type) {
    if (function.isNested() || !workshop.steering.allowsOp("cf.cond_br"))
      return;
    OpBuilder &b = function.builder;
    bool isSwitch = choices.percent(20) && workshop.steering.allowsOp("cf.switch");
    Value condition =
        isSwitch ? smallCount(function, b.getI32Type()) : function.pick(b.getI1Type());
    Value skipped = function.pick(type);
    Block *side = &function.body.emplaceBlock();
    Block *merge = &function.body.emplaceBlock();
    if (isSwitch)
      cf::SwitchOp::create(b, function.location(), condition, merge, skipped, ArrayRef<int32_t>{2},
                           side, ValueRange());
    else
      cf::CondBranchOp::create(b, function.location(), condition, side, ValueRange(), merge,
                               skipped);
    fill(function, side, type,
         [&](Value value) { cf::BranchOp::create(b, function.location(), merge, value); });
    b.setInsertionPointToEnd(merge);
    function.offer(merge->addArgument(type, function.location()));
  }
};

} // namespace

Generated generateArith(MLIRContext *context, Choices &choices, const Steering &steering) {
  context->loadDialect<arith::ArithDialect, cf::ControlFlowDialect, func::FuncDialect,
                       math::MathDialect, scf::SCFDialect, spirv::SPIRVDialect>();
  Program program = {ModuleOp::create(UnknownLoc::get(context)), "f"};
  program.module.get()->setAttr(spirv::getTargetEnvAttrName(), chooseTarget(context, choices));
  Workshop workshop(*program.module, choices, steering, arith::ConstantOp::getOperationName());
  ArithGenerator generator(workshop);
  if (!generator.hasTypes())
    return {};
  generator.generate();
  return {std::move(program)};
}

} // namespace lockstep
