#include "backends/Inspect.h"

#include "reference/sparse/Format.h"

#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/CallInterfaces.h"

using namespace mlir;

namespace lockstep {

FunctionOpInterface findFunction(Operation *root, StringRef name) {
  FunctionOpInterface found;
  root->walk<WalkOrder::PreOrder>([&](FunctionOpInterface function) {
    if (function.getName() != name || function.isExternal())
      return WalkResult::skip();
    found = function;
    return WalkResult::interrupt();
  });
  return found;
}

SmallVector<Operation *, 1> returnsOf(FunctionOpInterface function) {
  SmallVector<Operation *, 1> returns;
  function->walk([&](Block *block) {
    if (block->empty())
      return;
    StringRef name = block->back().getName().getStringRef();
    if (llvm::is_contained({"func.return", "llvm.return", "spirv.Return", "spirv.ReturnValue",
                            "spirv.ARM.GraphOutputs"},
                           name))
      returns.push_back(&block->back());
  });
  return returns;
}

bool hasVectors(Operation *root) {
  WalkResult result = root->walk([](Operation *op) {
    return WalkResult(success(llvm::none_of(op->getResultTypes(), llvm::IsaPred<VectorType>)));
  });
  return result.wasInterrupted();
}

bool isComputation(Operation *op) {
  return !op->hasTrait<OpTrait::ConstantLike>() && !op->hasTrait<OpTrait::IsTerminator>() &&
         !op->hasTrait<OpTrait::SymbolTable>() && !isa<FunctionOpInterface>(op);
}

Census::Census(Operation *root) {
  auto note = [&](Type type) {
    ++elements;
    if (auto shaped = dyn_cast<ShapedType>(type)) {
      hasTensors |= isa<TensorType>(type);
      bool isSparse = sparse::isSparse(type);
      hasSparseTensors |= isSparse;
      size_t count = shaped.hasStaticShape() ? countOf(shaped.getShape()) : 0;
      elements += isSparse ? std::min<size_t>(count, 1 << 14) : count;
      type = shaped.getElementType();
    }
    hasIndex |= type.isIndex();
  };
  // Ops of one kind share their traits, and most ops repeat a kind.
  llvm::SmallDenseMap<OperationName, bool, 64> kinds;
  root->walk([&](Operation *op) {
    auto [kind, isNew] = kinds.try_emplace(op->getName());
    if (isNew) {
      kind->second = isComputation(op);
      names.push_back(op->getName().getStringRef());
      hasCalls |= isa<CallOpInterface>(op);
      if (StringRef dialect = op->getName().getDialectNamespace(); !has(dialect))
        dialects.push_back(dialect);
    }
    ops += kind->second;
    llvm::for_each(op->getResultTypes(), note);
    for (Region &region : op->getRegions())
      for (Block &block : region)
        llvm::for_each(block.getArgumentTypes(), note);
  });
}

bool Census::hasOpsLike(StringRef prefix) const {
  return llvm::any_of(names, [&](StringRef name) { return name.starts_with(prefix); });
}

bool Census::hasOnly(ArrayRef<StringRef> allowed) const {
  return llvm::all_of(dialects, [&](StringRef each) { return llvm::is_contained(allowed, each); });
}

} // namespace lockstep
