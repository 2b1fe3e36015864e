// Programs of `spirv` ops.
#include "fuzz/generators/Generators.h"
#include "fuzz/generators/SpirvComposites.h"
#include "fuzz/generators/SpirvOps.h"

#include "fuzz/generators/ScalarGenerator.h"
#include "mlir/Analysis/SliceAnalysis.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVDialect.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"

using namespace mlir;

namespace lockstep {
namespace {

/// Half of the programs have only the types that every device has.
SmallVector<Type> chooseTypes(Workshop &workshop) {
  Builder b(workshop.module.getContext());
  Choices &choices = workshop.choices;
  SmallVector<Type> types = {b.getI1Type(), b.getI32Type(), b.getI32Type(), b.getF32Type()};
  unsigned share = choices.pick({0, 0, 50, 100});
  for (Type optional : std::array<Type, 5>{b.getI8Type(), b.getI16Type(), b.getI64Type(),
                                           b.getF16Type(), b.getF64Type()})
    if (choices.percent(share))
      types.push_back(optional);
  if (choices.percent(15))
    for (bool isSigned : {false, true})
      types.push_back(b.getIntegerType(share ? choices.pick({8, 16, 32, 64}) : 32, isSigned));
  return types;
}

class SpirvGenerator final : public ScalarGenerator {
public:
  SpirvGenerator(Workshop &workshop, bool isShader)
      : ScalarGenerator(workshop,
                        Palette(workshop, chooseTypes(workshop),
                                isShader ? ArrayRef(lengths).take_front(3) : lengths),
                        {"spirv.BitwiseAnd", "spirv.BitwiseOr"}, spirvCoreOps()),
        isShader(isShader) {
    flagShare = choices.percent(10) ? 10 : 0;
    controlShare = includes(25) && !hasLongVectors() ? 8 : 0;
    compositeShare = includes(25) && !hasLongVectors() ? 15 : 0;
    if (includes(50))
      llvm::append_range(mix, chooseMix(workshop, isShader ? spirvShaderOps() : spirvKernelOps()));
  }

  void generate() {
    FunctionBuilder function(workshop);
    // The ops that gather the outputs count too.
    unsigned size = choices.between(21, 24);
    grow(function, size / 2);
    for (unsigned attempt = 0; attempt < size && workshop.ops + gatheringOps(function) < size;
         ++attempt)
      grow(function, 1);
    bool canGather = workshop.steering.allowsOp("spirv.Undef") &&
                     workshop.steering.allowsOp("spirv.CompositeInsert");
    Value result = canGather ? gather(function) : richestOutput(function);
    spirv::ReturnValueOp::create(function.builder, function.location(), result);
    finish(function, "f", result.getType());
    if (choices.percent(5))
      enclose();
  }

private:
  static constexpr std::array<int64_t, 5> lengths = {2, 3, 4, 8, 16};

  /// MLIR cannot put these in a struct, an array or a variable.
  bool hasLongVectors() const { return palette.lanes > 4; }

  static size_t gatheringOps(FunctionBuilder &function) {
    size_t outputs = function.unusedValues().size();
    return outputs > 1 ? outputs : 0;
  }

  /// A function has one result, so several outputs travel in a struct.
  static Value gather(FunctionBuilder &function) {
    SmallVector<Value> outputs = shorten(function, function.unusedValues());
    if (outputs.size() == 1)
      return outputs.front();
    auto type = spirv::StructType::get(llvm::to_vector(ValueRange(outputs).getTypes()));
    Value result = spirv::UndefOp::create(function.builder, function.location(), type);
    for (auto [index, output] : llvm::enumerate(outputs))
      result = spirv::CompositeInsertOp::create(function.builder, function.location(), output,
                                                result, int32_t(index));
    return result;
  }

  /// The one that depends on the most ops.
  static Value richestOutput(FunctionBuilder &function) {
    BackwardSliceOptions options;
    options.omitBlockArguments = true;
    SmallVector<Value> outputs = function.unusedValues();
    auto sizes = llvm::map_to_vector(outputs, [&](Value output) {
      llvm::SetVector<Operation *> slice;
      std::ignore = getBackwardSlice(output, &slice, options);
      return slice.size();
    });
    return outputs[llvm::max_element(sizes) - sizes.begin()];
  }

  /// `values`, with each long vector cut into short ones.
  static SmallVector<Value> shorten(FunctionBuilder &function, ValueRange values) {
    SmallVector<Value> parts;
    for (Value value : values) {
      auto vector = dyn_cast<VectorType>(value.getType());
      if (!vector || vector.getNumElements() <= 4)
        parts.push_back(value);
      else
        for (int32_t at = 0; at < vector.getNumElements(); at += 4)
          parts.push_back(spirv::VectorShuffleOp::create(
              function.builder, function.location(), VectorType::get(4, vector.getElementType()),
              value, value, function.builder.getI32ArrayAttr({at, at + 1, at + 2, at + 3})));
    }
    return parts;
  }

  spirv::FuncOp finish(FunctionBuilder &function, StringRef name, Type result) {
    using enum spirv::FunctionControl;
    auto op = function.finish<spirv::FuncOp>(name, result);
    if (choices.percent(10))
      op.setFunctionControl(choices.pick({Inline, DontInline, Pure, Const}));
    if (!function.isAllowed(op))
      op.setFunctionControl(None);
    return op;
  }

  /// Moves the program into a `spirv.module`, which gets an entry point too.
  void enclose() {
    Block *outer = workshop.module.getBody();
    OpBuilder b(workshop.module.getContext());
    auto module = spirv::ModuleOp::create(
        b, workshop.nextLocation(),
        isShader ? spirv::AddressingModel::Logical : spirv::AddressingModel::Physical64,
        isShader ? spirv::MemoryModel::GLSL450 : spirv::MemoryModel::OpenCL);
    module.getBody()->getOperations().splice(module.getBody()->end(), outer->getOperations());
    outer->push_back(module);
    if (!workshop.steering.allowsOp("spirv.EntryPoint") ||
        !workshop.steering.allowsOp("spirv.ExecutionMode"))
      return;
    b.setInsertionPointToEnd(module.getBody());
    auto main =
        spirv::FuncOp::create(b, workshop.nextLocation(), "main", b.getFunctionType({}, {}));
    spirv::EntryPointOp::create(
        b, workshop.nextLocation(),
        isShader ? spirv::ExecutionModel::GLCompute : spirv::ExecutionModel::Kernel, main, {});
    spirv::ExecutionModeOp::create(b, workshop.nextLocation(), main,
                                   spirv::ExecutionMode::LocalSize, ArrayRef<int32_t>{1, 1, 1});
    b.setInsertionPointToEnd(main.addEntryBlock());
    spirv::ReturnOp::create(b, workshop.nextLocation());
  }

  bool addSpecial(FunctionBuilder &function) override {
    if (!choices.percent(compositeShare))
      return false;
    addSpirvComposite(function, palette, isShader);
    return true;
  }

  Attributes attributesFor(const OpSignature &signature, Builder &b) override {
    if ((signature.traits & OpSignature::Wraps) && choices.percent(flagShare)) {
      bool isSigned = signature.operands.size() == 1 || choices.percent(50);
      return {{isSigned ? "no_signed_wrap" : "no_unsigned_wrap", b.getUnitAttr()}};
    }
    if ((signature.traits & OpSignature::Rounds) && choices.percent(50))
      return {{"fp_rounding_mode",
               b.getAttr<spirv::FPRoundingModeAttr>(spirv::FPRoundingMode(choices.below(4)))}};
    return {};
  }

  /// The value that leaves a selection or a loop: as its result, or through a variable.
  struct Exit {
    Type type;
    Value variable;

    TypeRange results() const { return variable ? TypeRange() : TypeRange(type); }
  };

  /// Passes `value` on; returns the operands for the branch to the merge block.
  SmallVector<Value, 1> leave(FunctionBuilder &function, const Exit &exit, Value value) {
    if (!exit.variable)
      return {value};
    function.create("spirv.Store", {exit.variable, value}, {});
    return {};
  }

  void merge(FunctionBuilder &function, const Exit &exit, Operation *op, Block *block) {
    function.within(block, [&] {
      if (!exit.variable)
        block->addArgument(exit.type, function.location());
      spirv::MergeOp::create(function.builder, function.location(), block->getArguments());
    });
    function.offer(op);
    if (exit.variable)
      function.add("spirv.Load", exit.variable, exit.type);
  }

  void addControl(FunctionBuilder &function) override {
    Exit exit = {palette.shaped(choices, choices.pick(palette.favourites))};
    uint64_t kind = choices.below(4);
    if (kind == 0)
      return addCall(function, exit.type);
    if (choices.percent(60))
      exit.variable = addSpirvVariable(function, function.pick(exit.type));
    if (kind == 1)
      return addLoop(function, exit);
    addSelection(function, exit, choices.percent(25) && workshop.steering.allowsOp("spirv.Switch"));
  }

  /// Makes the blocks of `op`, of which `endArm` ends all but the last. Returns that merge block.
  Block *branchOut(FunctionBuilder &function, spirv::SelectionOp op, Value selector,
                   function_ref<void(Block *)> endArm) {
    OpBuilder &b = function.builder;
    bool isSwitch = !selector.getType().isInteger(1);
    Block *header = &op.getBody().emplaceBlock();
    SmallVector<Block *> arms;
    for (int count = isSwitch ? 3 : 2; count > 0; --count)
      arms.push_back(&op.getBody().emplaceBlock());
    SmallVector<int32_t, 3> literals = {0, 2};
    SmallVector<Block *, 3> cases(ArrayRef(arms).drop_front());
    // A switch's selector is small, so this case is never taken.
    if (isSwitch && choices.percent(30) && workshop.steering.allowsOp("spirv.Unreachable")) {
      literals.push_back(choices.pick({-1, 4}));
      function.within(cases.emplace_back(&op.getBody().emplaceBlock()),
                      [&] { spirv::UnreachableOp::create(b, function.location()); });
    }
    Block *end = &op.getBody().emplaceBlock();
    std::optional<std::pair<uint32_t, uint32_t>> weights;
    if (choices.percent(15))
      weights = {choices.between(1, 9), choices.below(9)};
    function.within(header, [&] {
      if (isSwitch)
        spirv::SwitchOp::create(b, function.location(), selector, arms[0], ValueRange(),
                                ArrayRef(literals), cases,
                                SmallVector<ValueRange, 3>(cases.size()));
      else
        spirv::BranchConditionalOp::create(b, function.location(), selector, arms[0], ValueRange(),
                                           arms[1], ValueRange(), weights);
    });
    for (Block *arm : arms)
      function.within(arm, [&] {
        grow(function, choices.below(3));
        endArm(end);
      });
    return end;
  }

  void addSelection(FunctionBuilder &function, const Exit &exit, bool isSwitch) {
    OpBuilder &b = function.builder;
    Value selector = isSwitch ? smallCount(function, b.getI32Type()) : function.pick(b.getI1Type());
    auto op = spirv::SelectionOp::create(b, function.location(), exit.results(),
                                         spirv::SelectionControl::None);
    merge(function, exit, op, branchOut(function, op, selector, [&](Block *end) {
            SmallVector<Value, 1> operands = leave(function, exit, function.pick(exit.type));
            spirv::BranchOp::create(b, function.location(), end, operands);
          }));
  }

  void returnAny(FunctionBuilder &function, Type type) {
    Value result = function.pick(type);
    spirv::ReturnValueOp::create(function.builder, function.location(), result);
  }

  /// A selection that returns from both arms, so that its merge block is never reached.
  void returnEitherWay(FunctionBuilder &function, Type type) {
    OpBuilder &b = function.builder;
    Value selector = function.pick(b.getI1Type());
    auto op = spirv::SelectionOp::create(b, function.location(), TypeRange(),
                                         spirv::SelectionControl::None);
    function.within(branchOut(function, op, selector, [&](Block *) { returnAny(function, type); }),
                    [&] { spirv::MergeOp::create(b, function.location()); });
    function.offer(op);
  }

  void addLoop(FunctionBuilder &function, const Exit &exit) {
    OpBuilder &b = function.builder;
    Type counter = counterType("spirv.SGreaterThan", "spirv.ISub");
    SmallVector<Value> starts = {smallCount(function, counter), function.pick(exit.type)};
    auto op =
        spirv::LoopOp::create(b, function.location(), exit.results(), spirv::LoopControl::None);
    std::array<Block *, 5> blocks{};
    for (Block *&block : blocks)
      block = &op.getBody().emplaceBlock();
    auto [entry, header, body, latch, end] = blocks;
    Value left = header->addArgument(counter, function.location());
    Value carried = header->addArgument(exit.type, function.location());
    Value next;
    function.within(entry,
                    [&] { spirv::BranchOp::create(b, function.location(), header, starts); });
    function.within(header, [&] {
      Value zero = function.integer(counter, 0);
      Value goesOn = left;
      if (!counter.isInteger(1))
        goesOn = spirv::SGreaterThanOp::create(b, function.location(), left, zero);
      SmallVector<Value, 1> operands = leave(function, exit, carried);
      spirv::BranchConditionalOp::create(b, function.location(), goesOn, body, ValueRange(), end,
                                         operands);
      function.within(body, [&] {
        grow(function, choices.between(1, 3));
        next = function.pick(exit.type);
        spirv::BranchOp::create(b, function.location(), latch);
      });
    });
    function.within(latch, [&] {
      Value fewer = function.integer(counter, counter.isInteger(1) ? 0 : 1);
      if (!counter.isInteger(1))
        fewer = spirv::ISubOp::create(b, function.location(), left, fewer);
      spirv::BranchOp::create(b, function.location(), header, ValueRange{fewer, next});
    });
    merge(function, exit, op, end);
  }

  void addCall(FunctionBuilder &caller, Type type) {
    FunctionBuilder function(workshop);
    function.within(&function.body.front(), [&] {
      grow(function, choices.below(3));
      if (choices.percent(25))
        returnEitherWay(function, type);
      returnAny(function, type);
    });
    spirv::FuncOp callee = finish(function, "g" + std::to_string(callees++), type);
    if (!caller.add("spirv.FunctionCall", caller.operandsFor(callee), type,
                    NamedAttribute("callee", SymbolRefAttr::get(callee))))
      callee.erase();
  }

  bool isShader;
  unsigned compositeShare = 0;
};

} // namespace

Generated generateSpirv(MLIRContext *context, Choices &choices, const Steering &steering) {
  context->loadDialect<spirv::SPIRVDialect>();
  Program program = {ModuleOp::create(UnknownLoc::get(context)), "f"};
  Workshop workshop(*program.module, choices, steering, spirv::ConstantOp::getOperationName());
  SpirvGenerator generator(workshop, /*isShader=*/choices.percent(80));
  if (!generator.hasTypes())
    return {};
  generator.generate();
  return {std::move(program)};
}

} // namespace lockstep
