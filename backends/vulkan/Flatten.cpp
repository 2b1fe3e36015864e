#include "backends/vulkan/Flatten.h"

#include "backends/Inspect.h"
#include "backends/vulkan/Flattener.h"
#include "backends/vulkan/MathOps.h"
#include "lowerings/arith_to_spirv/ArithToSPIRV.h"
#include "reference/Values.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SPIRV/Transforms/SPIRVConversion.h"
#include "mlir/IR/Iterators.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace lockstep {
namespace {

constexpr size_t maxTranslatedOps = 20000;

bool hasTensors(TypeRange types) { return llvm::any_of(types, llvm::IsaPred<TensorType>); }

/// For a function that finds its arguments in the row and leaves its results there.
void flattenInRow(ShaderBuilder &builder, Flattener &flattener, Memory &memory, Region &body,
                  const Signature &signature, Value row) {
  Layout layout = signature.layout();
  // The host gives positions and coordinates 64 bits, of which the low word is enough.
  auto isStorage = [&](size_t index) {
    return index < body.getNumArguments() && !body.getArgument(index).use_empty() &&
           llvm::all_of(
               body.getArgument(index).getUses(),
               [](OpOperand &use) {
                 return use.getOwner()->getName().getStringRef() == "sparse_tensor.assemble" &&
                        use.getOperandNumber() + 1 < use.getOwner()->getNumOperands();
               });
  };
  for (auto [index, type] :
       llvm::enumerate(llvm::concat<const Type>(signature.arguments, signature.results))) {
    Type element = isa<TensorType>(type) ? getElementTypeOrSelf(type) : type;
    if ((!fitsWord(element) || wordsOf(element, layout) != 1) && !isStorage(index))
      return flattener.decline("a shader cannot hold " + toText(element) + " among tensors");
  }
  Flattener::Helds arguments;
  size_t offset = 0;
  for (auto [argument, type] : llvm::zip(body.getArguments(), signature.arguments)) {
    if (auto tensor = dyn_cast<TensorType>(type)) {
      arguments.push_back({.view = WordView::dense(row, offset, tensor.getShape())});
      for (int64_t &stride : arguments.back().view.strides)
        stride *= int64_t(wordsOf(tensor.getElementType(), layout));
    } else {
      arguments.push_back({memory.load(builder.add(row, offset), argument.getType())});
    }
    offset += wordsOf(type, layout);
  }
  for (auto [result, type] :
       llvm::zip(flattener.inlineRegion(body, arguments), signature.results)) {
    if (result.value) {
      result.view = memory.allocate({});
      memory.store(memory.addressOf(result.view), result.value);
    } else if (ArrayRef(result.view.sizes) != cast<TensorType>(type).getShape()) {
      return flattener.decline("a result has another shape than the source's");
    }
    memory.publish(result.view);
  }
}

} // namespace

void Flattener::decline(const Twine &why) {
  if (reason.empty())
    reason = why.str();
}

Flattener::Held Flattener::heldFor(Value source) {
  if (auto composite = composites.find(source); composite != composites.end())
    return composite->second;
  if (isa<TensorType, MemRefType>(source.getType()))
    return {.view = tensors.lookup(source)};
  return {scalars.lookup(source)};
}

Flattener::Helds Flattener::heldFor(ValueRange sources) {
  return llvm::map_to_vector<2>(sources, [&](Value source) { return heldFor(source); });
}

void Flattener::define(ValueRange sources, ArrayRef<Held> helds) {
  for (auto [source, held] : llvm::zip(sources, helds)) {
    if (held.value)
      scalars.map(source, held.value);
    else if (held.isComposite())
      composites[source] = held;
    else
      tensors[source] = held.view;
  }
}

Flattener::Helds Flattener::inlineRegion(Region &region, ArrayRef<Held> arguments) {
  if (!region.hasOneBlock())
    decline("shaders need structured control flow");
  if (!reason.empty())
    return {};
  define(region.getArguments(), arguments);
  for (Operation &op : region.front().without_terminator()) {
    if (!isOpTriviallyDead(&op))
      translate(&op);
    if (++translated > maxTranslatedOps || memory.isExhausted())
      decline("the program is too large for a shader");
    if (!reason.empty())
      return {};
  }
  return heldFor(region.front().back().getOperands());
}

void Flattener::translate(Operation *op) {
  if (op->getNumRegions() > 0 && llvm::any_of(op->getResultTypes(), llvm::IsaPred<MemRefType>))
    return decline("a memref depends on control flow");
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](func::CallOp call) { translateCall(call); })
      .Case([&](scf::IfOp choice) { translateIf(choice); })
      .Case([&](scf::ForOp loop) { translateFor(loop); })
      .Case([&](scf::WhileOp loop) { translateWhile(loop); })
      .Case([&](linalg::IndexOp index) {
        scalars.map(index.getResult(), memory.fromWord(position[index.getDim()], index.getType()));
      })
      // No input on which an assertion fails reaches a backend.
      .Case([](cf::AssertOp) {})
      .Default([&](Operation *) {
        if (isSparsified && translateLoopOp(op))
          return;
        if (hasTensors(op->getOperandTypes()) || hasTensors(op->getResultTypes()))
          translateTensor(op);
        else if (op->getNumRegions() && op->getName().getDialectNamespace() != "spirv")
          decline("'" + op->getName().getStringRef() + "' cannot be finished to SPIR-V");
        else
          translateScalar(op);
      });
}

void Flattener::translateScalar(Operation *op) {
  Operation *copy = builder.clone(*op, scalars);
  bool isShapeArithmetic =
      !isInPayload && !tensors.empty() && copy->getNumOperands() > 0 &&
      llvm::all_of(copy->getOperands(), [](Value operand) {
        return operand.getType().isIntOrIndex() && matchPattern(operand, m_Constant());
      });
  if (SmallVector<Value> folded; isShapeArithmetic && succeeded(builder.tryFold(copy, folded)))
    scalars.map(op->getResults(), folded);
}

void Flattener::translateCall(func::CallOp call) {
  auto callee = SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(call, call.getCalleeAttr());
  if (!callee || callee.isExternal())
    return decline("the program uses the outside symbol '" + call.getCallee() + "'");
  if (!activeCallees.insert(callee).second)
    return decline("shaders have no recursion");
  Helds arguments = heldFor(call.getOperands());
  IRMapping callers = std::exchange(scalars, {});
  Helds results = inlineRegion(callee.getBody(), arguments);
  scalars = std::move(callers);
  activeCallees.erase(callee);
  define(call.getResults(), results);
}

void Flattener::write(Cells &cells, ArrayRef<Held> helds) {
  bool areNew = cells.empty();
  for (const Held &held : areNew ? helds : ArrayRef<Held>()) {
    if (held.isComposite()) {
      cells.push_back({.sparse = held.sparse});
      continue;
    }
    if (!held.value) {
      cells.push_back({.view = memory.allocate(held.view.sizes)});
      continue;
    }
    Type type = types.convertType(held.value.getType());
    if (!type || isa<spirv::PointerType>(type))
      return decline("a shader's variable cannot hold " + toText(held.value.getType()));
    OpBuilder::InsertionGuard guard(builder);
    builder.setInsertionPointToStart(
        &builder.getBlock()->getParent()->getParentOfType<func::FuncOp>().front());
    auto storage = spirv::StorageClass::Function;
    cells.push_back({spirv::VariableOp::create(builder, spirv::PointerType::get(type, storage),
                                               storage, Value()),
                     held.value.getType()});
  }
  // A tensor may be a view of a cell that is about to change.
  Helds values(helds);
  for (auto [held, cell] : llvm::zip(values, cells)) {
    auto overlaps = [&, view = held.view](const Cell &other) {
      return other.view.base && view.base &&
             (view.base != other.view.base ||
              (view.offset >= other.view.offset &&
               view.offset < other.view.offset + llvm::product_of(other.view.sizes)));
    };
    if (held.sparse != cell.sparse)
      return decline("a sparse tensor depends on control flow");
    if (held.value || held.isComposite())
      continue;
    if (held.view.sizes != cell.view.sizes)
      return decline("the shape of a tensor depends on control flow");
    if (!areNew && llvm::any_of(cells, overlaps))
      held.view = memory.clone(held.view);
  }
  for (auto [held, cell] : llvm::zip(values, cells)) {
    if (held.isComposite()) {
      write(cell.parts, held.parts);
      continue;
    }
    if (!held.value) {
      memory.copy(held.view, cell.view);
      continue;
    }
    Type type = cast<spirv::PointerType>(cell.variable.getType()).getPointeeType();
    spirv::StoreOp::create(builder, cell.variable, builder.bridge(held.value, type));
  }
}

Flattener::Helds Flattener::read(ArrayRef<Cell> cells) {
  return llvm::map_to_vector<2>(cells, [&](const Cell &cell) -> Held {
    Helds parts = read(cell.parts);
    if (!cell.variable)
      return {{}, cell.view, {parts.begin(), parts.end()}, cell.sparse};
    return {builder.bridge(spirv::LoadOp::create(builder, cell.variable), cell.type)};
  });
}

void Flattener::translateIf(scf::IfOp op) {
  auto side = [&](bool isTrue) {
    Region &region = isTrue ? op.getThenRegion() : op.getElseRegion();
    return region.empty() ? Helds() : inlineRegion(region, {});
  };
  if (std::optional<int64_t> known = knownValue(op.getCondition()))
    return define(op.getResults(), side(*known != 0));
  Cells results;
  builder.branch(
      scalars.lookup(op.getCondition()), [&] { write(results, side(true)); },
      [&] { write(results, side(false)); });
  define(op.getResults(), read(results));
}

void Flattener::translateFor(scf::ForOp op) {
  Helds first = heldFor(op.getInitArgs());
  first.insert(first.begin(), heldFor(op.getLowerBound()));
  Cells cells;
  write(cells, first);
  if (!reason.empty())
    return;
  Helds current;
  builder.loop(
      [&]() -> Value {
        current = read(cells);
        return arith::CmpIOp::create(
            builder, op.getUnsignedCmp() ? arith::CmpIPredicate::ult : arith::CmpIPredicate::slt,
            current.front().value, scalars.lookup(op.getUpperBound()));
      },
      [&] {
        Helds next = inlineRegion(op.getRegion(), current);
        // The last step stops at the bound, since going past it might wrap around.
        Value index = current.front().value;
        Value bound = scalars.lookup(op.getUpperBound());
        Value step = scalars.lookup(op.getStep());
        Value left = arith::SubIOp::create(builder, bound, index);
        Value isLast = arith::CmpIOp::create(builder, arith::CmpIPredicate::ult, left, step);
        Value moved = arith::AddIOp::create(builder, index, step);
        next.insert(next.begin(), {arith::SelectOp::create(builder, isLast, bound, moved)});
        write(cells, next);
      });
  define(op.getResults(), read(ArrayRef(cells).drop_front()));
}

void Flattener::translateWhile(scf::WhileOp op) {
  Cells before;
  Cells after;
  write(before, heldFor(op.getInits()));
  builder.loop(
      [&]() -> Value {
        Helds tested = inlineRegion(op.getBefore(), read(before));
        if (tested.empty())
          return spirv::ConstantOp::getZero(builder.getI1Type(), builder.getLoc(), builder);
        write(after, ArrayRef(tested).drop_front());
        return tested.front().value;
      },
      [&] { write(before, inlineRegion(op.getAfter(), read(after))); });
  define(op.getResults(), read(after));
}

llvm::Expected<BufferPlan> flatten(func::FuncOp function, const Signature &signature,
                                   spirv::TargetEnvAttr target) {
  function.getContext()->loadDialect<arith::ArithDialect>();
  SPIRVTypeConverter types(target);
  populateArithToSPIRVTypeConversion(types);
  ShaderBuilder builder(function.getContext());
  bool isStaged = !hasTensors(signature.arguments) && !hasTensors(signature.results);
  SmallVector<Type> arguments(isStaged ? function.getArgumentTypes() : ArrayRef<Type>());
  arguments.append({builder.bufferType(), builder.getI32Type()});
  OwningOpRef<func::FuncOp> flat = func::FuncOp::create(
      builder, function.getName(),
      builder.getFunctionType(arguments, isStaged ? function.getResultTypes() : ArrayRef<Type>()));
  Block *entry = flat->addEntryBlock();
  builder.setInsertionPointToEnd(entry);

  Layout layout = signature.layout();
  Value row = entry->getArguments().back();
  Memory memory(builder, entry->getArgument(arguments.size() - 2), row,
                wordsOf(signature.arguments, layout) +
                    (isStaged ? wordsOf(signature.results, layout) : 0));
  memory.plan.isStaged = isStaged;
  Flattener flattener(builder, memory, types, Census(function->getParentOp()).hasSparseTensors);
  Block *scope = function->getBlock();
  flattener.declareGlobals(*scope);
  SmallVector<Value> results;
  if (isStaged) {
    auto given = llvm::map_to_vector(entry->getArguments(),
                                     [](Value each) { return Flattener::Held{each}; });
    for (const Flattener::Held &result : flattener.inlineRegion(function.getBody(), given))
      results.push_back(result.value);
  } else {
    flattenInRow(builder, flattener, memory, function.getBody(), signature, row);
  }
  if (memory.isExhausted())
    flattener.decline("the program is too large for a shader");
  if (!flattener.reason.empty())
    return llvm::createStringError(flattener.reason);
  func::ReturnOp::create(builder, results);

  // What only computed shapes may have types that the device lacks.
  flat->walk<WalkOrder::PostOrder, ReverseIterator>([](Operation *op) {
    if (op->getNumRegions() == 0 && isOpTriviallyDead(op))
      op->erase();
  });
  expandMath(*flat, types);
  for (Operation &op : llvm::make_early_inc_range(*scope))
    if (op.getName().getDialectNamespace() != "spirv" && !op.hasTrait<OpTrait::IsTerminator>())
      op.erase();
  scope->push_front(flat.release());
  return std::move(memory.plan);
}

} // namespace lockstep
