#include "backends/cpu/Entry.h"

#include "reference/Element.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace lockstep {
namespace {

/// Moves values from or to consecutive words.
class Words {
public:
  Words(IRBuilder<> &builder, Value *base) : builder(builder), base(base) {}

  Value *load(Type *type) {
    if (auto *vector = dyn_cast<FixedVectorType>(type)) {
      Value *value = PoisonValue::get(type);
      for (unsigned i = 0; i < vector->getNumElements(); ++i)
        value = builder.CreateInsertElement(value, load(vector->getElementType()), i);
      return value;
    }
    if (type->isAggregateType()) {
      Value *value = PoisonValue::get(type);
      for (unsigned i = 0; Type *member = ExtractValueInst::getIndexedType(type, i); ++i)
        value = builder.CreateInsertValue(value, load(member), i);
      return value;
    }
    return builder.CreateTrunc(builder.CreateAlignedLoad(storageOf(type), next(type), Align(8)),
                               type);
  }

  void store(Value *value) {
    Type *type = value->getType();
    if (auto *vector = dyn_cast<FixedVectorType>(type)) {
      for (unsigned i = 0; i < vector->getNumElements(); ++i)
        store(builder.CreateExtractElement(value, i));
    } else if (type->isAggregateType()) {
      for (unsigned i = 0; ExtractValueInst::getIndexedType(type, i); ++i) {
        Value *member = FindInsertedValue(value, i);
        store(member ? member : builder.CreateExtractValue(value, i));
      }
    } else {
      builder.CreateAlignedStore(builder.CreateZExt(value, storageOf(type)), next(type), Align(8));
    }
  }

  size_t count = 0;

private:
  /// Integers of odd widths have no defined bytes of their own.
  Type *storageOf(Type *type) {
    if (!type->isIntegerTy())
      return type;
    unsigned width = type->getIntegerBitWidth();
    return builder.getIntNTy(width > 64 ? 64 * elementsFor(width)
                                        : std::max<unsigned>(8, PowerOf2Ceil(width)));
  }

  Value *next(Type *type) {
    Value *address = builder.CreateConstGEP1_64(builder.getInt64Ty(), base, count);
    count += type->isPointerTy() ? 1 : elementsFor(type->getScalarSizeInBits());
    return address;
  }

  IRBuilder<> &builder;
  Value *base;
};

/// Each call starts from the initial values of the variables, as a run of the reference does.
void resetGlobals(IRBuilder<> &builder, Module &module) {
  for (GlobalVariable *global : to_vector(make_pointer_range(module.globals()))) {
    if (global->isConstant() || !global->hasInitializer() ||
        isa<UndefValue>(global->getInitializer()))
      continue;
    auto *initial = cast<GlobalVariable>(
        module.getOrInsertGlobal((global->getName() + ".initial").str(), global->getValueType()));
    initial->setInitializer(global->getInitializer());
    initial->setLinkage(GlobalValue::PrivateLinkage);
    builder.CreateMemCpy(global, {}, initial, {},
                         module.getDataLayout().getTypeAllocSize(global->getValueType()));
  }
}

} // namespace

Entry addEntry(Function *callee) {
  IRBuilder<> builder(callee->getContext());
  auto *type =
      FunctionType::get(builder.getVoidTy(), {builder.getPtrTy(), builder.getPtrTy()}, false);
  Function *entry = Function::Create(type, Function::ExternalLinkage, "", callee->getParent());
  entry->setDoesNotThrow();
  builder.SetInsertPoint(BasicBlock::Create(callee->getContext(), "", entry));

  resetGlobals(builder, *callee->getParent());
  Words in(builder, entry->getArg(0));
  SmallVector<Value *> arguments;
  for (Type *parameter : callee->getFunctionType()->params())
    arguments.push_back(in.load(parameter));
  Words out(builder, entry->getArg(1));
  SmallVector<ReturnInst *, 1> exits;
  for (BasicBlock &block : *callee)
    if (auto *exit = dyn_cast<ReturnInst>(block.getTerminator()))
      exits.push_back(exit);
  if (!callee->use_empty() || exits.size() != 1) {
    CallInst *call = builder.CreateCall(callee, arguments);
    call->setCallingConv(callee->getCallingConv());
    if (!call->getType()->isVoidTy())
      out.store(call);
    builder.CreateRetVoid();
    return {entry, in.count, out.count};
  }

  for (auto [parameter, argument] : zip(callee->args(), arguments))
    parameter.replaceAllUsesWith(argument);
  callee->front().splice(callee->front().begin(), &entry->front());
  entry->front().eraseFromParent();
  entry->splice(entry->end(), callee);
  callee->eraseFromParent();
  builder.SetInsertPoint(exits.front());
  Value *result = exits.front()->getReturnValue();
  if (result)
    out.store(result);
  builder.CreateRetVoid();
  exits.front()->eraseFromParent();
  if (result)
    RecursivelyDeleteTriviallyDeadInstructions(result);
  return {entry, in.count, out.count};
}

} // namespace lockstep
