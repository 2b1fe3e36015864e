#include "backends/cpu/FastSelection.h"

#include "backends/cpu/Aggregates.h"

#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/CodeGen/ExpandReductions.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Transforms/Scalar/Scalarizer.h"

using namespace llvm;

namespace lockstep {
namespace {

/// Whether nothing can tell the memory of one execution of `address`'s block from the next one's.
bool isUsedInPlace(const Instruction &address) {
  return all_of(address.uses(), [&](const Use &use) {
    const auto *user = cast<Instruction>(use.getUser());
    return user->getParent() == address.getParent() &&
           (isa<LoadInst>(user) || (isa<StoreInst>(user) && use.getOperandNo() == 1) ||
            (isa<GetElementPtrInst>(user) && isUsedInPlace(*user)));
  });
}

/// A large slot may be on a path that is never taken.
bool isSmall(const AllocaInst &slot) {
  std::optional<TypeSize> bytes = slot.getAllocationSize(slot.getDataLayout());
  return bytes && bytes->getKnownMinValue() <= 1024;
}

/// Makes stack slots part of the frame where that changes nothing. If all are, the stack pointer
/// needs no saving.
void fixStackSlots(Function &function) {
  SmallVector<Instruction *> restores;
  bool isFrameFixed = true;
  for (auto blocks = scc_begin(&function); !blocks.isAtEnd(); ++blocks)
    for (BasicBlock *block : *blocks)
      for (Instruction &each : make_early_inc_range(*block)) {
        if (auto *call = dyn_cast<IntrinsicInst>(&each);
            call && call->getIntrinsicID() == Intrinsic::stackrestore)
          restores.push_back(call);
        auto *slot = dyn_cast<AllocaInst>(&each);
        if (!slot || slot->isStaticAlloca())
          continue;
        if (isSmall(*slot) && (!blocks.hasCycle() || isUsedInPlace(*slot)))
          slot->moveBefore(function.front().begin());
        else
          isFrameFixed = false;
      }
  if (!isFrameFixed)
    return;
  for (Instruction *restore : restores) {
    auto *save = dyn_cast<IntrinsicInst>(restore->getOperand(0));
    restore->eraseFromParent();
    if (save && save->use_empty())
      save->eraseFromParent();
  }
}

/// Gives each lane of a masked load, store, gather or scatter an access of its own. A lane that is
/// off goes to a scratch slot, since branches cost more to compile.
void splitMaskedAccess(IntrinsicInst &access) {
  Intrinsic::ID id = access.getIntrinsicID();
  bool isLoad = id == Intrinsic::masked_load || id == Intrinsic::masked_gather;
  if (!isLoad && id != Intrinsic::masked_store && id != Intrinsic::masked_scatter)
    return;
  Value *base = access.getArgOperand(isLoad ? 0 : 1);
  Value *mask = access.getArgOperand(isLoad ? 1 : 2);
  Value *data = access.getArgOperand(isLoad ? 2 : 0);
  auto *type = cast<FixedVectorType>(data->getType());
  Type *element = type->getElementType();
  // How other lanes lie in memory is for LLVM to say.
  if (!is_contained({8U, 16U, 32U, 64U}, element->getScalarSizeInBits()) ||
      base->getType()->getPointerAddressSpace() != 0)
    return;
  IRBuilder<> builder(&access.getFunction()->front().front());
  Value *scratch = builder.CreateAlloca(element);
  builder.SetInsertPoint(&access);
  Value *loaded = data;
  for (unsigned lane = 0; lane < type->getNumElements(); ++lane) {
    Value *isOn = builder.CreateExtractElement(mask, lane);
    Value *own = base->getType()->isVectorTy() ? builder.CreateExtractElement(base, lane)
                                               : builder.CreateConstGEP1_64(element, base, lane);
    Value *address = builder.CreateSelect(isOn, own, scratch);
    builder.CreateAlignedStore(builder.CreateExtractElement(data, lane), isLoad ? scratch : address,
                               Align(1));
    if (isLoad)
      loaded = builder.CreateInsertElement(
          loaded, builder.CreateAlignedLoad(element, address, Align(1)), lane);
  }
  if (isLoad)
    access.replaceAllUsesWith(loaded);
  access.eraseFromParent();
}

} // namespace

void prepareForFastSelection(Module &module) {
  FunctionAnalysisManager analyses;
  analyses.registerPass([] { return PassInstrumentationAnalysis(); });
  analyses.registerPass([] { return DominatorTreeAnalysis(); });
  analyses.registerPass([] { return TargetIRAnalysis(); });
  inlineGiversOfStructs(module);
  for (Function &function : module) {
    if (function.isDeclaration())
      continue;
    splitAggregates(function);
    fixStackSlots(function);
    if (none_of(instructions(function),
                [](const Instruction &each) { return each.getType()->isVectorTy(); }))
      continue;
    for (Instruction &each : make_early_inc_range(instructions(function)))
      if (auto *intrinsic = dyn_cast<IntrinsicInst>(&each))
        splitMaskedAccess(*intrinsic);
    ExpandReductionsPass().run(function, analyses);
    ScalarizerPass().run(function, analyses);
  }
}

} // namespace lockstep
