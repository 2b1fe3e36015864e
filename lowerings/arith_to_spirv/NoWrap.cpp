#include "lowerings/arith_to_spirv/NoWrap.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

namespace lockstep::arith_to_spirv {

bool poisonSpoilsFunction(Operation *op) {
  auto function = dyn_cast_if_present<FunctionOpInterface>(op->getParentOp());
  Operation *exit = &op->getBlock()->back();
  // The other lanes of a vector stay defined.
  if (!function || !function.isPublic() || !exit->hasTrait<OpTrait::ReturnLike>() ||
      isa<ShapedType>(op->getResult(0).getType()))
    return false;
  if (exit->getNumOperands() == 0)
    return op->use_empty();

  llvm::SmallPtrSet<Operation *, 16> poisoned = {op};
  SmallVector<Operation *> worklist = {op};
  while (!worklist.empty())
    for (Operation *user : worklist.pop_back_val()->getUsers())
      if (user->getBlock() == op->getBlock() && !isa<arith::SelectOp>(user) &&
          isa_and_present<arith::ArithDialect>(user->getDialect()) && poisoned.insert(user).second)
        worklist.push_back(user);
  return llvm::all_of(exit->getOperands(),
                      [&](Value result) { return poisoned.contains(result.getDefiningOp()); });
}

void dropOverflowFlagsInCallees(Operation *root) {
  llvm::SmallPtrSet<Attribute, 4> callees;
  root->walk([&](CallOpInterface call) {
    if (auto symbol = dyn_cast<SymbolRefAttr>(call.getCallableForCallee()))
      callees.insert(symbol.getLeafReference());
  });
  if (callees.empty())
    return;
  root->walk([&](arith::ArithIntegerOverflowFlagsInterface op) {
    auto function = dyn_cast<FunctionOpInterface>(op->getParentOp());
    if (function && callees.contains(function.getNameAttr()))
      op->setAttr(op.getIntegerOverflowAttrName(),
                  arith::IntegerOverflowFlagsAttr::get(op.getContext(), {}));
  });
}

} // namespace lockstep::arith_to_spirv
