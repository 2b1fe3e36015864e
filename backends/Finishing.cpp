#include "backends/Finishing.h"

#include "reference/FloatSet.h"
#include "reference/Values.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;

namespace lockstep {
namespace {

bool isSimpleCast(Operation *op) {
  return isa_and_nonnull<UnrealizedConversionCastOp>(op) && op->getNumOperands() == 1 &&
         op->getNumResults() == 1;
}

void absorbCastsOf(BlockArgument argument) {
  SmallVector<Operation *> casts(argument.getUsers());
  if (casts.empty() || !llvm::all_of(casts, [&](Operation *user) {
        return isSimpleCast(user) && user->getResultTypes() == casts.front()->getResultTypes();
      }))
    return;
  argument.setType(casts.front()->getResult(0).getType());
  for (Operation *cast : casts) {
    cast->replaceAllUsesWith(ValueRange(argument));
    cast->erase();
  }
}

} // namespace

void absorbBoundaryCasts(FunctionOpInterface function) {
  SmallVector<Operation *, 1> returns = returnsOf(function);
  if (!isa<func::FuncOp>(function) || returns.size() != 1)
    return;
  for (OpOperand &result : returns.front()->getOpOperands()) {
    Operation *cast = result.get().getDefiningOp();
    if (!isSimpleCast(cast))
      continue;
    result.set(cast->getOperand(0));
    if (cast->use_empty())
      cast->erase();
  }
  llvm::for_each(function.getArguments(), absorbCastsOf);
  function.setType(FunctionType::get(function.getContext(), function.front().getArgumentTypes(),
                                     returns.front()->getOperandTypes()));
}

void toWords(ArrayRef<Element> row, ArrayRef<Run> runs, uint64_t *words) {
  for (auto [at, element] : llvm::enumerate(row))
    words[at] = element.word;
  forEachScalar(runs, [&](const Scalar &scalar, size_t at) {
    if (scalar.format)
      words[at] = someBits(&row[at], scalar).getZExtValue();
  });
}

void fromWords(const uint64_t *words, ArrayRef<Run> runs, Element *row) {
  forEachScalar(runs, [&](const Scalar &scalar, size_t at) {
    if (scalar.width > 64) {
      storeBits(APInt(scalar.width, ArrayRef(words + at, scalar.size())), row + at);
      return;
    }
    uint64_t bits = words[at] & llvm::maskTrailingOnes<uint64_t>(scalar.width);
    row[at] = scalar.format ? floatFromBits(bits, *scalar.format) : Element{bits};
  });
}

} // namespace lockstep
