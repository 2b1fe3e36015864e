#include "reference/Decoder.h"

#include "reference/Interpreter.h"
#include "reference/OpTable.h"
#include "reference/Values.h"
#include "reference/sparse/Operands.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace mlir;

namespace lockstep {
namespace {

struct Branch final : Step {
  explicit Branch(std::function<const Label *(Machine &)> choose) : choose(std::move(choose)) {}
  const Step *run(Machine &machine) const override {
    const Label *target = choose(machine);
    return target ? target->step : next;
  }
  std::function<const Label *(Machine &)> choose;
};

/// Every cycle contains a jump, so only jumps burn fuel.
struct Jump final : Step {
  explicit Jump(const Label *target) : target(target) {}
  const Step *run(Machine &machine) const override {
    machine.burnFuel();
    return target->step;
  }
  const Label *target;
};

/// A jump forward, over a body.
struct Skip final : Step {
  explicit Skip(const Label *after) : after(after) {}
  const Step *run(Machine &) const override { return after->step; }
  const Label *after;
};

struct Return final : Step {
  const Step *run(Machine &) const override { return nullptr; }
};

void emitRelease(Decoder &decoder, SmallVector<Slot> slots) {
  if (slots.empty())
    return;
  decoder.emit([slots = std::move(slots)](Machine &) {
    for (const Slot &slot : slots)
      slot.tensor->reset();
  });
}

/// A memref is held as one element, whatever its shape. It is no value that a row could hold.
bool isHeldMemRef(const Layout &layout, Type type) {
  auto memref = dyn_cast<MemRefType>(type);
  return memref && layout.supports(memref.getElementType()) &&
         layout.sizeOf(memref.getElementType()) == 1;
}

} // namespace

Routine::~Routine() {
  for (Step *step : steps)
    step->~Step();
}

void Routine::run(Machine &machine) {
  isRunning = true;
  runSteps(steps.front(), machine);
  isRunning = false;
}

Decoder::Decoder(Interpreter &interpreter, Routine &routine)
    : interpreter(interpreter), environment(interpreter.environment()),
      layout(environment.indexWidth), routine(routine) {}

std::string Decoder::decode(FunctionOpInterface function) {
  op = function;
  if (function.isExternal())
    return "function @" + function.getName().str() + " has no body";
  if (!checkTypes(function.getArgumentTypes()) || !checkTypes(function.getResultTypes()))
    return refusal;
  routine.arguments = slots(function.getArguments());
  for (Type type : function.getResultTypes())
    routine.results.push_back(temporary(type));
  decodeRegion(function.getFunctionBody(), [&](Operation *) { unsupported("this terminator"); });
  append(new (routine.storage.Allocate<Return>()) Return);
  return refusal;
}

void Decoder::unsupported(const Twine &what) {
  if (refusal.empty())
    refusal =
        ("the reference does not model " + what + " in '" + op->getName().getStringRef() + "'")
            .str();
}

void Decoder::illegal(const Twine &why) {
  if (refusal.empty())
    refusal = ("'" + op->getName().getStringRef() + "' has no meaning: " + why).str();
}

bool Decoder::checkTypes(TypeRange types) {
  for (Type type : types) {
    if (layout.supports(type) || isHeldMemRef(layout, type))
      continue;
    hasMetSparse = true;
    if (!sparse::isHeld(layout, type))
      unsupported("type " + toText(type));
  }
  return refusal.empty();
}

void Decoder::decodeOp(function_ref<void(Operation *)> leave) {
  const OpTable::Entry *entry = OpTable::get().find(op->getName());
  if (!entry) {
    refusal = ("the reference does not model '" + op->getName().getStringRef() + "'").str();
    return;
  }
  hasMetSparse = false;
  if (!checkTypes(op->getResultTypes()) || !checkTypes(op->getOperandTypes()))
    return;
  if (hasMetSparse)
    entry = OpTable::get().findOnSparse(op->getName());
  if (!entry)
    return unsupported("a sparse tensor");
  for (Region &region : op->getRegions())
    for (Block &block : region)
      if (!checkTypes(block.getArgumentTypes()))
        return;
  if (!entry->semantics)
    return leave(op);
  rules = entry->readRules ? entry->readRules(op) : Rules();
  entry->semantics(*this);
  releaseOperands();
}

/// A constant's slot is set only once, so its life never ends.
bool Decoder::endsLifeOf(Value value) const {
  Block *block = op->getBlock();
  Operation *definition = value.getDefiningOp();
  if (value.getParentBlock() != block ||
      (definition && definition->hasTrait<OpTrait::ConstantLike>()))
    return false;
  return llvm::all_of(value.getUsers(), [&](Operation *user) {
    Operation *outer = block->findAncestorOpInBlock(*user);
    return outer && (outer == op || outer->isBeforeInBlock(op));
  });
}

bool Decoder::mayTake(Value value) const {
  return endsLifeOf(value) && llvm::is_contained(op->getOperands(), value) &&
         llvm::count_if(value.getUsers(), [&](Operation *user) { return op->isAncestor(user); }) ==
             1;
}

/// Small tensors stay in their slots, where the next run reuses their memory.
void Decoder::releaseOperands() {
  constexpr int64_t smallTensor = 4096;
  SmallVector<Slot> dead;
  for (Value operand : op->getOperands()) {
    auto type = dyn_cast<RankedTensorType>(operand.getType());
    if (type && (!type.hasStaticShape() || type.getNumElements() > smallTensor) &&
        endsLifeOf(operand))
      dead.push_back(slot(operand));
  }
  emitRelease(*this, std::move(dead));
}

void Decoder::decodeRegion(Region &region, function_ref<void(Operation *)> leave) {
  Operation *parent = op;
  for (Block &block : region) {
    if (!block.isEntryBlock())
      place(labelOf(&block));
    for (auto each = block.begin(); each != block.end() && refusal.empty(); ++each) {
      op = &*each;
      decodeOp(leave);
    }
  }
  op = parent;
}

void Decoder::decodeYieldingRegion(Region &region, const Label *after) {
  ValueRange results = op->getResults();
  decodeRegion(region, [&](Operation *yield) {
    emitCopies(yield->getOperands(), results);
    emitJump(after);
  });
}

void Decoder::decodeThenElse(function_ref<void(const Label *)> emitTest) {
  Label *otherwise = label();
  Label *after = label();
  emitTest(otherwise);
  decodeYieldingRegion(op->getRegion(0), after);
  place(otherwise);
  decodeYieldingRegion(op->getRegion(1), after);
  place(after);
}

Body Decoder::decodeBody(Region &region) {
  SmallVector<Slot, 2> yielded;
  Body body = decodeAside([&] {
    decodeRegion(region, [&](Operation *yield) {
      llvm::append_range(yielded, slots(yield->getOperands()));
    });
  });
  body.yielded = std::move(yielded);
  return body;
}

Body Decoder::decodeAside(function_ref<void()> decode) {
  Label *start = label();
  Label *after = label();
  append(new (routine.storage.Allocate<Skip>()) Skip(after));
  place(start);
  decode();
  append(new (routine.storage.Allocate<Return>()) Return);
  place(after);
  return {start};
}

void Decoder::decodeOne(Operation *inner) {
  Operation *parent = std::exchange(op, inner);
  decodeOp([](Operation *) {});
  op = parent;
}

Slot Decoder::temporary(Type type) {
  if (isa<RankedTensorType>(type)) {
    routine.tensors.push_back(std::make_unique<std::shared_ptr<const Tensor>>());
    return {.tensor = routine.tensors.back().get()};
  }
  size_t size = layout.sizeOf(type);
  Element *data = routine.storage.Allocate<Element>(size);
  std::uninitialized_fill_n(data, size, Element::poison());
  return {data, size};
}

Slot Decoder::slot(Value value) {
  auto [entry, isNew] = values.try_emplace(value);
  if (isNew)
    entry->second = temporary(value.getType());
  return entry->second;
}

SmallVector<Slot> Decoder::slots(ValueRange range) {
  SmallVector<Slot> all;
  for (Value value : range)
    all.push_back(slot(value));
  return all;
}

void Decoder::append(Step *step) {
  step->op = op;
  if (!routine.steps.empty())
    routine.steps.back()->next = step;
  routine.steps.push_back(step);
  for (Label *label : unplaced)
    label->step = step;
  unplaced.clear();
}

/// Empties the slots in `taken` afterwards, so that their tensors have one owner fewer.
static void emitAssignments(Decoder &decoder, SmallVector<Slot> from, SmallVector<Slot> to,
                            SmallVector<Slot> taken = {}) {
  if (from.empty())
    return;
  decoder.emit([from = std::move(from), to = std::move(to)](Machine &) {
    for (size_t i = 0; i < from.size(); ++i)
      to[i].assign(from[i]);
  });
  emitRelease(decoder, std::move(taken));
}

void Decoder::emitCopies(ValueRange from, ValueRange to) {
  SmallVector<Slot> sources = slots(from);
  SmallVector<Slot> taken;
  for (auto [value, source] : llvm::zip(from, sources)) {
    // `scf.condition` copies its operands twice. An op that copies its own regions' arguments is
    // leaving them.
    if (source.tensor && !isa<scf::ConditionOp>(op) &&
        (mayTake(value) || value.getParentBlock()->getParentOp() == op))
      taken.push_back(source);
  }
  llvm::SmallDenseSet<Value> targets(to.begin(), to.end());
  if (llvm::any_of(from, [&](Value value) { return targets.contains(value); })) {
    SmallVector<Slot> staged;
    for (Type type : from.getTypes())
      staged.push_back(temporary(type));
    emitAssignments(*this, std::move(sources), staged, std::move(taken));
    taken = llvm::filter_to_vector(staged, [](const Slot &slot) { return slot.tensor; });
    sources = std::move(staged);
  }
  emitAssignments(*this, std::move(sources), slots(to), std::move(taken));
}

Label *Decoder::label() { return new (routine.storage.Allocate<Label>()) Label; }

Label *Decoder::labelOf(Block *block) {
  Label *&known = blocks[block];
  if (!known)
    known = label();
  return known;
}

void Decoder::emitJump(const Label *target) {
  append(new (routine.storage.Allocate<Jump>()) Jump(target));
}

void Decoder::emitBranch(std::function<const Label *(Machine &)> choose) {
  append(new (routine.storage.Allocate<Branch>()) Branch(std::move(choose)));
}

void Decoder::emitJumpUnless(Slot condition, const Label *target) {
  emitBranch([value = condition.data, target](Machine &machine) {
    if (value->isPoison())
      machine.undefined("branch on poison");
    return value->word ? nullptr : target;
  });
}

void Decoder::emitSwitch(ArrayRef<APInt> cases, function_ref<void(unsigned)> decodeTarget) {
  unsigned width = operandScalar(0).width;
  SmallVector<std::pair<APInt, Label *>> targets;
  for (const APInt &value : cases)
    targets.emplace_back(value.sextOrTrunc(width), label());
  emitBranch([targets, width, selector = operand(0).data](Machine &machine) -> const Label * {
    if (selector->isPoison())
      machine.undefined("branch on poison");
    APInt value = loadBits(selector, width);
    for (const auto &[key, target] : targets)
      if (key == value)
        return target;
    return nullptr;
  });
  decodeTarget(0);
  for (auto [index, target] : llvm::enumerate(targets)) {
    place(target.second);
    decodeTarget(index + 1);
  }
}

void Decoder::emitEdge(unsigned index) {
  Block *successor = op->getSuccessor(index);
  emitCopies(cast<BranchOpInterface>(op).getSuccessorOperands(index).getForwardedOperands(),
             successor->getArguments());
  emitJump(labelOf(successor));
}

void Decoder::emitReturn() {
  emitAssignments(*this, slots(op->getOperands()), routine.results);
  append(new (routine.storage.Allocate<Return>()) Return);
}

Lanes &Decoder::bindLanes() {
  Lanes &lanes = *new (routine.storage.Allocate<Lanes>()) Lanes;
  lanes.count = 1;
  for (auto [index, value] : llvm::enumerate(op->getOperands())) {
    Slot from = slot(value);
    lanes.in[index] = from.data;
    if (Layout::memberCount(value.getType()) == 0 && !from.tensor)
      continue;
    lanes.inStride[index] = operandScalar(index).size();
    lanes.count = from.size / lanes.inStride[index];
  }
  for (auto [index, value] : llvm::enumerate(op->getResults())) {
    Type type = value.getType();
    lanes.out[index] = slot(value).data;
    if (Layout::isStruct(type)) {
      Member second = layout.memberOf(type, 1);
      lanes.out[1] = lanes.out[0] + second.offset;
      lanes.outStride[1] = layout.scalarOf(second.type).size();
      type = layout.memberOf(type, 0).type;
    }
    lanes.outStride[index] = layout.scalarOf(type).size();
  }
  if (result().tensor)
    bindTensors(lanes);
  return lanes;
}

void Decoder::bindTensors(Lanes &lanes) {
  emit([&lanes, operands = slots(op->getOperands()),
        results = slots(op->getResults())](Machine &machine) {
    const Tensor *shaped = nullptr;
    for (auto [index, from] : llvm::enumerate(operands)) {
      if (!from.tensor)
        continue;
      const Tensor *tensor = from.tensor->get();
      if (shaped && shaped->shape != tensor->shape)
        return machine.undefined("the operands' shapes differ");
      shaped = tensor;
      lanes.in[index] = tensor->elements.data();
      lanes.count = tensor->elements.size() / lanes.inStride[index];
    }
    for (auto [index, to] : llvm::enumerate(results)) {
      Tensor &tensor = to.renew(shaped->shape, lanes.count * lanes.outStride[index]);
      llvm::fill(tensor.elements, Element());
      lanes.out[index] = tensor.elements.data();
    }
  });
}

} // namespace lockstep
