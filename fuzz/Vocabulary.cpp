#include "fuzz/Vocabulary.h"

#include "backends/Context.h"
#include "backends/Inspect.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVTypes.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/Support/GlobPattern.h"

using namespace mlir;

namespace lockstep {
namespace {

llvm::Error addOps(StringRef word, MLIRContext &context, llvm::StringSet<> &names) {
  llvm::Expected<llvm::GlobPattern> pattern = llvm::GlobPattern::create(word);
  if (!pattern)
    return llvm::createStringError("--ops: '" + word + "': " + llvm::toString(pattern.takeError()));
  bool isKnown = false;
  StringRef nearest;
  unsigned leastDistance = UINT_MAX;
  for (RegisteredOperationName op : context.getRegisteredOperations()) {
    StringRef name = op.getStringRef();
    if (pattern->match(name) || op.getDialectNamespace() == word) {
      names.insert(name);
      isKnown = true;
    }
    unsigned distance =
        word.edit_distance_insensitive(word.contains('.') ? name : op.stripDialect());
    if (distance < leastDistance) {
      leastDistance = distance;
      nearest = name;
    }
  }
  if (isKnown)
    return llvm::Error::success();
  return llvm::createStringError(
      "--ops: there is no op or dialect '" + word + "'" +
      (leastDistance <= 2 ? "; did you mean '" + nearest.str() + "'?" : ""));
}

std::pair<TypeID, unsigned> keyOf(Type scalar) {
  auto integer = dyn_cast<IntegerType>(scalar);
  return {scalar.getTypeID(), integer ? 4 * integer.getWidth() + integer.getSignedness() : 0};
}

bool isBoolean(Type type) { return getElementTypeOrSelf(type).isInteger(1); }

/// Such as a zero point or a shift.
bool isParameter(OpOperand &operand) {
  return operand.getOperandNumber() >= 2 && isa<TensorType>(operand.get().getType()) &&
         matchPattern(operand.get(), m_Constant());
}

/// Whether an argument can stand for it, if anything must.
bool isReplaceable(Value value) {
  if (value.use_empty())
    return true;
  Type type = value.getType();
  auto tensor = dyn_cast<TensorType>(type);
  return tensor ? tensor.hasStaticShape() : type.isIntOrIndexOrFloat() || isa<VectorType>(type);
}

} // namespace

llvm::Expected<Vocabulary> Vocabulary::parse(ArrayRef<std::string> ops,
                                             ArrayRef<std::string> types) {
  Vocabulary vocabulary;
  if (ops.empty() && types.empty())
    return vocabulary;
  std::unique_ptr<MLIRContext> context = makeContext();
  if (!ops.empty())
    context->loadAllAvailableDialects();
  for (StringRef word : ops)
    if (llvm::Error error = addOps(word.trim(), *context, vocabulary.ops))
      return error;
  FirstError quiet(context.get());
  for (StringRef word : types) {
    Type type = parseType(word.trim().str(), context.get());
    if (!type || !type.isIntOrIndexOrFloat())
      return llvm::createStringError("--types: '" + word +
                                     "' is no scalar type such as i8, ui32, f16 or index");
    vocabulary.types.insert(keyOf(type));
  }
  return vocabulary;
}

bool Vocabulary::hasType(Type type) const {
  if (types.empty())
    return true;
  if (auto shaped = dyn_cast<ShapedType>(type))
    return hasType(shaped.getElementType());
  if (auto complex = dyn_cast<ComplexType>(type))
    return hasType(complex.getElementType());
  if (auto pointer = dyn_cast<spirv::PointerType>(type))
    return hasType(pointer.getPointeeType());
  if (auto composite = dyn_cast<spirv::CompositeType>(type))
    return llvm::all_of(llvm::seq(composite.getNumElements()), [&](unsigned index) {
      Type member = composite.getElementType(index);
      return isBoolean(member) || hasType(member);
    });
  return !type.isIntOrIndexOrFloat() || types.contains(keyOf(type));
}

bool Vocabulary::admits(Operation *op) const {
  if (!isNarrow())
    return true;
  auto fits = [&](Type type) { return isBoolean(type) || hasType(type); };
  if (auto function = dyn_cast<FunctionOpInterface>(op))
    return llvm::all_of(function.getArgumentTypes(), fits) &&
           llvm::all_of(function.getResultTypes(), fits);
  if (!isComputation(op))
    return true;
  SmallVector<Type> used(op->getResultTypes());
  for (OpOperand &operand : op->getOpOperands())
    if (!isParameter(operand))
      used.push_back(operand.get().getType());
  return hasOp(op->getName().getStringRef()) && llvm::all_of(used, fits) &&
         (used.empty() || llvm::any_of(used, [&](Type type) { return hasType(type); }));
}

bool Vocabulary::confine(Program &program) const {
  if (!isNarrow())
    return true;
  FunctionOpInterface function = program.function();
  SmallVector<Operation *> ops;
  function.getFunctionBody().walk<WalkOrder::PreOrder>([&](Operation *op) { ops.push_back(op); });
  // Users go first. What nothing uses any more would never be compared.
  for (Operation *op : llvm::reverse(ops)) {
    if (!isOpTriviallyDead(op) &&
        (admits(op) || op->hasTrait<OpTrait::IsTerminator>() ||
         op->getParentWithTrait<OpTrait::IsIsolatedFromAbove>() != function ||
         !llvm::all_of(op->getResults(), isReplaceable)))
      continue;
    for (Value result : op->getResults())
      if (!result.use_empty())
        result.replaceAllUsesWith(appendArgument(function, result.getType(), op->getLoc()));
    op->erase();
  }
  removeUnusedArguments(function);
  SymbolTableCollection symbols;
  program = isolate(function, symbols);
  return Census(*program.module).ops > 0 &&
         !program.module.get()
              ->walk([&](Operation *op) { return WalkResult(success(admits(op))); })
              .wasInterrupted();
}

} // namespace lockstep
