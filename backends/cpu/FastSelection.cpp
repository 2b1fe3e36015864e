#include "backends/cpu/FastSelection.h"

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/CodeGen/ExpandReductions.h"
#include "llvm/IR/ConstantFold.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Transforms/Scalar/Scalarizer.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"

#include <map>

using namespace llvm;

namespace lockstep {
namespace {

/// Passing a struct is slow, and hides where its members come from.
void inlineGiversOfStructs(Module &module) {
  for (Function &callee : make_early_inc_range(module)) {
    if (!callee.getReturnType()->isAggregateType() || !callee.hasLocalLinkage() ||
        !callee.hasOneUse())
      continue;
    auto *call = dyn_cast<CallInst>(callee.user_back());
    InlineFunctionInfo info;
    if (call && call->getCalledFunction() == &callee && call->getFunction() != &callee &&
        InlineFunction(*call, info, /*MergeAttributes=*/false, /*CalleeAAR=*/nullptr,
                       /*InsertLifetime=*/false)
            .isSuccess())
      callee.eraseFromParent();
  }
}

/// Most aggregates are the descriptors of memrefs, which are put together only to be taken apart.
class MemberForwarding {
public:
  void run(Function &function) {
    // In a block that nothing reaches, an instruction may be its own operand.
    EliminateUnreachableBlocks(function);
    SmallVector<Instruction *> aggregates;
    for (Instruction &each : instructions(function))
      if (isa<ExtractValueInst, InsertValueInst>(each) ||
          (isa<PHINode>(each) && each.getType()->isAggregateType()))
        aggregates.push_back(&each);
    for (Instruction *each : aggregates)
      if (auto *extract = dyn_cast<ExtractValueInst>(each);
          extract && !extract->getType()->isAggregateType())
        if (Value *member = memberOf(extract->getAggregateOperand(), extract->getIndices()))
          extract->replaceAllUsesWith(member);
    while (!unfilled.empty())
      fill(unfilled.pop_back_val());
    eraseUnused(aggregates);
  }

private:
  using Member = std::pair<PHINode *, SmallVector<unsigned, 2>>;

  /// Null if only an `extractvalue` can give it.
  Value *memberOf(Value *whole, ArrayRef<unsigned> indices) {
    while (auto *insert = dyn_cast<InsertValueInst>(whole)) {
      if (indices.take_front(insert->getNumIndices()) != insert->getIndices()) {
        whole = insert->getAggregateOperand();
        continue;
      }
      whole = insert->getInsertedValueOperand();
      indices = indices.drop_front(insert->getNumIndices());
    }
    if (indices.empty())
      return whole;
    if (auto *constant = dyn_cast<Constant>(whole))
      return ConstantFoldExtractValueInstruction(constant, indices);
    if (auto *outer = dyn_cast<ExtractValueInst>(whole))
      return memberOf(outer->getAggregateOperand(),
                      to_vector(concat<const unsigned>(outer->getIndices(), indices)));
    auto *phi = dyn_cast<PHINode>(whole);
    if (!phi)
      return nullptr;
    auto [known, isNew] = split.try_emplace(Member(phi, indices));
    if (isNew) {
      known->second = PHINode::Create(ExtractValueInst::getIndexedType(phi->getType(), indices),
                                      phi->getNumIncomingValues(), "", phi->getIterator());
      unfilled.push_back(known->first);
    }
    return known->second;
  }

  void fill(const Member &member) {
    const auto &[whole, indices] = member;
    PHINode *phi = split.at(member);
    for (auto [value, block] : zip(whole->incoming_values(), whole->blocks())) {
      // A block that comes twice must bring the same value.
      Value *incoming = phi->getBasicBlockIndex(block) >= 0 ? phi->getIncomingValueForBlock(block)
                                                            : memberOf(value, indices);
      phi->addIncoming(incoming ? incoming
                                : ExtractValueInst::Create(value, indices, "",
                                                           block->getTerminator()->getIterator()),
                       block);
    }
  }

  /// Phis use one another in cycles, so what is used is found from the outside in.
  static void eraseUnused(ArrayRef<Instruction *> candidates) {
    SmallPtrSet<Value *, 32> unused(from_range, candidates);
    auto used = filter_to_vector(candidates, [&](Instruction *each) {
      return any_of(each->users(), [&](User *user) { return !unused.contains(user); });
    });
    while (!used.empty())
      if (Instruction *each = used.pop_back_val(); unused.erase(each))
        for (Value *operand : each->operands())
          if (unused.contains(operand))
            used.push_back(cast<Instruction>(operand));
    for (Value *each : unused)
      cast<Instruction>(each)->dropAllReferences();
    for (Value *each : unused)
      cast<Instruction>(each)->eraseFromParent();
  }

  std::map<Member, PHINode *> split;
  SmallVector<Member> unfilled;
};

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
    MemberForwarding().run(function);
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
