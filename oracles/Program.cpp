#include "oracles/Program.h"

#include "backends/Inspect.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVDialect.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace lockstep {
namespace {

/// Past this many outputs, neighbours share a part, so that the work stays linear.
constexpr size_t maxParts = 64;

/// `function` and the symbols that it needs, directly or not.
llvm::SetVector<Operation *> closureOf(Operation *function, SymbolTableCollection &symbols) {
  llvm::SetVector<Operation *> needed;
  needed.insert(function);
  for (size_t next = 0; next < needed.size(); ++next) {
    needed[next]->walk([&](Operation *op) {
      auto need = [&](SymbolRefAttr name) {
        if (Operation *symbol = symbols.lookupNearestSymbolFrom(op, name.getRootReference()))
          needed.insert(symbol);
      };
      op->getAttrDictionary().walk(need);
      // TOSA names its variables with plain strings.
      if (auto name = op->getAttrOfType<StringAttr>("name");
          name && op->getName().getDialectNamespace() == "tosa")
        need(SymbolRefAttr::get(name));
    });
  }
  return needed;
}

bool canBeOutput(Value value) {
  return !isa<spirv::PointerType, LLVM::LLVMPointerType, BaseMemRefType>(value.getType()) &&
         (isa<BuiltinDialect, spirv::SPIRVDialect>(value.getType().getDialect()) ||
          LLVM::isCompatibleType(value.getType()));
}

/// The outputs, grouped by the op that defines them.
SmallVector<SmallVector<Value>> outputsOf(FunctionOpInterface function, Operation *exit) {
  SmallVector<SmallVector<Value>> groups;
  auto add = [&](Value value) {
    if (groups.empty() || !value.getDefiningOp() ||
        groups.back().back().getDefiningOp() != value.getDefiningOp())
      groups.emplace_back();
    groups.back().push_back(value);
  };
  if (function.getNumResults() > 0) {
    llvm::for_each(exit->getOperands(), add);
    return groups;
  }
  for (Block &block : function.getFunctionBody())
    if (block.isEntryBlock() || &block == exit->getBlock())
      for (Operation &op : block)
        for (Value result : op.getResults())
          if (result.use_empty() && canBeOutput(result))
            add(result);
  return groups;
}

SmallVector<Value> joined(ArrayRef<SmallVector<Value>> groups) {
  SmallVector<Value> values;
  for (const SmallVector<Value> &group : groups)
    llvm::append_range(values, group);
  return values;
}

/// Removes ops without effects whose results are unused, other than `kept`.
void removeDeadOps(FunctionOpInterface function, const llvm::DenseSet<Operation *> &kept) {
  for (bool isChanged = true; std::exchange(isChanged, false);) {
    // Last to first, and inner ops before their parent, so that one round takes a whole chain.
    SmallVector<Operation *> ops;
    function.getFunctionBody().walk<WalkOrder::PreOrder>([&](Operation *op) { ops.push_back(op); });
    for (Operation *op : llvm::reverse(ops)) {
      if (!isOpTriviallyDead(op) || kept.contains(op))
        continue;
      op->erase();
      isChanged = true;
    }
  }
}

/// A copy of `whole`, and the copies of `values` in it.
std::pair<Program, SmallVector<Value>> copyWith(const Program &whole, ValueRange values) {
  IRMapping copies;
  Program copy = {cast<ModuleOp>(whole.module.get()->clone(copies)), whole.name};
  return {std::move(copy),
          llvm::map_to_vector(values, [&](Value value) { return copies.lookup(value); })};
}

std::optional<Program> partWith(const Program &whole, ValueRange outputs) {
  auto [part, values] = copyWith(whole, outputs);
  if (failed(setOutputs(part.function(), values)))
    return std::nullopt;
  removeDeadCode(part.function());
  return std::move(part);
}

/// Adds a part for each of `outputs`. It goes by halves, so that no part costs a copy of the whole.
void addSingles(const Program &whole, ArrayRef<Value> outputs, std::vector<Program> &parts) {
  if (outputs.size() <= 2) {
    for (Value output : outputs)
      if (std::optional<Program> single = partWith(whole, output))
        parts.push_back(std::move(*single));
    return;
  }
  size_t middle = outputs.size() / 2;
  for (ArrayRef<Value> half : {outputs.take_front(middle), outputs.drop_front(middle)}) {
    auto [smaller, values] = copyWith(whole, half);
    removeDeadOps(smaller.function(), {llvm::from_range, llvm::map_range(values, [](Value value) {
                                         return value.getDefiningOp();
                                       })});
    addSingles(smaller, values, parts);
  }
}

/// Lit tests write `divsi %a, %a` to save an argument, but `x / x` hides nearly every fault of a
/// division. Gives each use of an argument within one op its own; returns whether any needed it.
bool separateOperands(FunctionOpInterface function) {
  SmallVector<OpOperand *> repeated;
  for (Operation &op : function.front()) {
    llvm::SmallDenseSet<Value> seen;
    for (OpOperand &operand : op.getOpOperands())
      if (isa<BlockArgument>(operand.get()) && !seen.insert(operand.get()).second)
        repeated.push_back(&operand);
  }
  // All at once, since the context keeps each type that the function has had.
  unsigned first = function.getNumArguments();
  if (repeated.empty() ||
      failed(function.insertArguments(
          SmallVector<unsigned>(repeated.size(), first),
          llvm::map_to_vector(repeated, [](OpOperand *use) { return use->get().getType(); }),
          /*argAttrs=*/{},
          SmallVector<Location>(repeated.size(), UnknownLoc::get(function.getContext())))))
    return false;
  for (auto [use, argument] : llvm::zip(repeated, function.getArguments().drop_front(first)))
    use->set(argument);
  return true;
}

} // namespace

FunctionOpInterface Program::function() const { return findFunction(module.get(), name); }

Program isolate(FunctionOpInterface function, SymbolTableCollection &symbols) {
  // Empty copies of the enclosing ops, made on demand.
  llvm::SmallDenseMap<Operation *, Operation *> shells;
  Program program = {.name = function.getName().str()};
  std::function<Block *(Operation *)> bodyOf = [&](Operation *scope) {
    if (!shells.contains(scope)) {
      Operation *shell = scope->cloneWithoutRegions();
      shell->getRegion(0).emplaceBlock();
      if (scope->getParentOp())
        bodyOf(scope->getParentOp())->push_back(shell);
      else
        program.module = cast<ModuleOp>(shell);
      shells[scope] = shell;
    }
    return &shells[scope]->getRegion(0).front();
  };
  llvm::SetVector<Operation *> needed = closureOf(function, symbols);
  // Callees first, as SPIR-V's serializer and people expect.
  for (Operation *symbol : llvm::reverse(needed))
    bodyOf(symbol->getParentOp())->push_back(symbol->clone());
  SymbolTable::setSymbolVisibility(program.function(), SymbolTable::Visibility::Public);
  return program;
}

LogicalResult setOutputs(FunctionOpInterface function, ValueRange values) {
  SmallVector<Operation *, 1> returns = returnsOf(function);
  if (returns.size() != 1 || (values.size() != 1 && !isa<func::FuncOp>(function)))
    return failure();
  Operation *exit = returns.front();
  for (Value value : values)
    if (!canBeOutput(value) || value.getParentRegion() != &function.getFunctionBody() ||
        (value.getParentBlock() != exit->getBlock() && !value.getParentBlock()->isEntryBlock()))
      return failure();
  function.removeResAttrsAttr();
  function.setType(function.cloneTypeWith(function.getArgumentTypes(), values.getTypes()));
  if (isa<spirv::ReturnOp>(exit)) {
    OpBuilder builder(exit);
    spirv::ReturnValueOp::create(builder, exit->getLoc(), values.front());
    exit->erase();
  } else {
    exit->setOperands(values);
  }
  return success();
}

void exposeUnusedResults(FunctionOpInterface function) {
  SmallVector<Operation *, 1> returns = returnsOf(function);
  if (returns.size() == 1)
    (void)setOutputs(function, joined(outputsOf(function, returns.front())));
}

void removeDeadCode(FunctionOpInterface function) {
  removeDeadOps(function, {});
  removeUnusedArguments(function);
}

void removeUnusedArguments(FunctionOpInterface function) {
  if (!SymbolTable::symbolKnownUseEmpty(function, function->getParentOp()))
    return;
  llvm::BitVector unused;
  for (BlockArgument argument : function.getArguments())
    unused.push_back(argument.use_empty());
  (void)function.eraseArguments(unused);
}

BlockArgument appendArgument(FunctionOpInterface function, Type type, Location location) {
  (void)function.insertArgument(function.getNumArguments(), type, {}, location);
  return function.getArguments().back();
}

std::vector<Program> splitIntoParts(Program whole) {
  FunctionOpInterface function = whole.function();
  SmallVector<Operation *, 1> returns = returnsOf(function);
  bool isCalled = !SymbolTable::symbolKnownUseEmpty(function, function->getParentOp());
  bool returnsNothing = function.getNumResults() == 0;
  SmallVector<SmallVector<Value>> groups;
  if (returns.size() == 1 && !isCalled)
    groups = outputsOf(function, returns.front());

  std::vector<Program> parts;
  size_t step = llvm::divideCeil(groups.size(), maxParts);
  for (size_t first = 0; first < groups.size() && (returnsNothing || groups.size() > 1);
       first += step) {
    SmallVector<Value> outputs = joined(ArrayRef(groups).drop_front(first).take_front(step));
    if (std::optional<Program> part = partWith(whole, outputs))
      parts.push_back(std::move(*part));
    else // SPIR-V and LLVM functions have one result.
      addSingles(whole, outputs, parts);
  }
  for (size_t index = 0, count = parts.size(); returnsNothing && index < count; ++index)
    if (Program variant = parts[index].clone(); separateOperands(variant.function()))
      parts.push_back(std::move(variant));
  if (!returnsNothing || parts.empty())
    parts.push_back(std::move(whole));
  return parts;
}

std::vector<std::string> opNamesOf(const Program &program) {
  std::vector<std::string> names;
  program.module.get()->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isComputation(op))
      names.push_back(op->getName().getStringRef().str());
  });
  return names;
}

Place placeOf(LocationAttr location) {
  auto position = location ? location.findInstanceOf<FileLineColLoc>() : nullptr;
  return position ? Place{position.getLine(), position.getColumn()} : Place();
}

Operation *opAt(const Program &program, Place place) {
  Operation *found = nullptr;
  if (place.line != 0)
    program.module.get()->walk([&](Operation *op) {
      if (!found && placeOf(op->getLoc()) == place)
        found = op;
    });
  return found;
}

} // namespace lockstep
