#include "backends/cpu/Aggregates.h"

#include "llvm/IR/ConstantFold.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"

#include <map>

using namespace llvm;

namespace lockstep {
namespace {

/// The scalars and vectors in an aggregate, each by its indices; none if they are many.
SmallVector<SmallVector<unsigned, 2>> membersOf(Type *whole) {
  constexpr size_t maxMembers = 32;
  SmallVector<SmallVector<unsigned, 2>> members;
  SmallVector<SmallVector<unsigned, 2>> open(1);
  while (!open.empty()) {
    SmallVector<unsigned, 2> indices = open.pop_back_val();
    Type *type = ExtractValueInst::getIndexedType(whole, indices);
    if (!type->isAggregateType()) {
      members.push_back(indices);
      continue;
    }
    uint64_t count = type->isArrayTy() ? type->getArrayNumElements() : type->getNumContainedTypes();
    if (members.size() + open.size() + count > maxMembers)
      return {};
    for (unsigned index = 0; index < count; ++index)
      open.emplace_back(indices).push_back(index);
  }
  return members;
}

/// Gives each member of a loaded or stored aggregate an access of its own.
void splitAccess(Instruction &access) {
  Type *type = getLoadStoreType(&access);
  if (!type->isAggregateType())
    return;
  SmallVector<SmallVector<unsigned, 2>> members = membersOf(type);
  if (members.empty())
    return;
  IRBuilder<> builder(&access);
  Value *loaded = PoisonValue::get(type);
  for (ArrayRef<unsigned> indices : members) {
    SmallVector<Value *> path = {builder.getInt32(0)};
    for (unsigned index : indices)
      path.push_back(builder.getInt32(index));
    int64_t offset = access.getDataLayout().getIndexedOffsetInType(type, path);
    Value *address =
        builder.CreatePtrAdd(getLoadStorePointerOperand(&access), builder.getInt64(offset));
    Align alignment = commonAlignment(getLoadStoreAlignment(&access), offset);
    if (isa<StoreInst>(access))
      builder.CreateAlignedStore(builder.CreateExtractValue(access.getOperand(0), indices), address,
                                 alignment);
    else
      loaded = builder.CreateInsertValue(
          loaded,
          builder.CreateAlignedLoad(ExtractValueInst::getIndexedType(type, indices), address,
                                    alignment),
          indices);
  }
  if (isa<LoadInst>(access))
    access.replaceAllUsesWith(loaded);
  access.eraseFromParent();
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

} // namespace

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

void splitAggregates(Function &function) {
  for (Instruction &each : make_early_inc_range(instructions(function)))
    if (isa<LoadInst, StoreInst>(each))
      splitAccess(each);
  MemberForwarding().run(function);
}

} // namespace lockstep
