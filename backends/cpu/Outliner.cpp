#include "backends/cpu/Outliner.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lockstep {
namespace {

bool isScalar(const Value *value) {
  Type *type = value->getType();
  return type->is16bitFPTy() || type->isFloatTy() || type->isDoubleTy() ||
         (type->isIntegerTy() && is_contained({1U, 8U, 16U, 32U, 64U}, type->getIntegerBitWidth()));
}

bool isHalf(const Value *value) { return value->getType()->is16bitFPTy(); }

/// The fast selector passes no 16-bit floats and no single bits, so they travel as integers.
Type *carrierOf(Type *type) {
  return type->is16bitFPTy()    ? Type::getInt16Ty(type->getContext())
         : type->isIntegerTy(1) ? Type::getInt8Ty(type->getContext())
                                : type;
}

Value *carry(IRBuilder<> &builder, Value *value) {
  return builder.CreateZExtOrBitCast(value, carrierOf(value->getType()));
}

User::op_range inputsOf(Instruction &each) {
  auto *call = dyn_cast<CallInst>(&each);
  return call ? call->args() : each.operands();
}

bool isImmediate(const Use &input) {
  auto *call = dyn_cast<CallInst>(input.getUser());
  return call && call->paramHasAttr(input.getOperandNo(), Attribute::ImmArg);
}

bool isSlow(Instruction &each) {
  if (!isa<IntrinsicInst, BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst>(each) ||
      isa<BitCastInst>(each) || !isScalar(&each) || !all_of(inputsOf(each), isScalar))
    return false;
  if (auto *intrinsic = dyn_cast<IntrinsicInst>(&each))
    return intrinsic->doesNotAccessMemory();
  bool takesBits = each.getOperand(each.getNumOperands() - 1)->getType()->isIntegerTy(1);
  return isHalf(&each) || isHalf(each.getOperand(0)) || each.getOpcode() == Instruction::FRem ||
         isa<FPToUIInst, UIToFPInst>(each) ||
         (isa<FPToSIInst>(each) && each.getType()->getIntegerBitWidth() < 32) ||
         (isa<SIToFPInst>(each) && each.getOperand(0)->getType()->getIntegerBitWidth() < 32) ||
         (takesBits && !each.isBitwiseLogicOp() && !isa<ZExtInst, SExtInst>(each));
}

/// The same for all instructions that compute the same function of their inputs.
std::string nameFor(Instruction &each) {
  std::string name = "lockstep.op.";
  raw_string_ostream stream(name);
  auto addType = [&](Type *type) {
    stream << '.' << type->getTypeID() << '_' << type->getScalarSizeInBits();
  };
  stream << each.getOpcodeName() << '.' << each.getRawSubclassOptionalData();
  if (auto *intrinsic = dyn_cast<IntrinsicInst>(&each))
    stream << '.' << intrinsic->getIntrinsicID();
  if (auto *comparison = dyn_cast<CmpInst>(&each))
    stream << '.' << comparison->getPredicate();
  addType(each.getType());
  for (Use &input : inputsOf(each))
    if (isImmediate(input))
      stream << '.' << *input;
    else
      addType(input->getType());
  return name;
}

void define(Function &helper, Instruction &model) {
  IRBuilder<> builder(BasicBlock::Create(helper.getContext(), "", &helper));
  Instruction *copy = model.clone();
  copy->dropUnknownNonDebugMetadata();
  copy->setDebugLoc({});
  Argument *argument = helper.arg_begin();
  for (Use &input : inputsOf(*copy))
    if (!isImmediate(input))
      input = builder.CreateTruncOrBitCast(argument++, input->getType());
  builder.CreateRet(carry(builder, builder.Insert(copy)));
}

class Outliner {
public:
  explicit Outliner(const StringSet<> &loaded) : loaded(loaded) {}

  void run(Function &function) {
    for (Instruction &each : make_early_inc_range(instructions(function)))
      if (isSlow(each))
        outline(each);
      else if (isHalf(isa<StoreInst>(each) ? each.getOperand(0) : &each))
        moveAsInteger(each);
    for (Instruction &each : make_early_inc_range(instructions(function)))
      if (auto *inner =
              isa<BitCastInst>(each) ? dyn_cast<BitCastInst>(each.getOperand(0)) : nullptr;
          inner && inner->getSrcTy() == each.getType()) {
        each.replaceAllUsesWith(inner->getOperand(0));
        each.eraseFromParent();
      }
    for (Instruction &each : make_early_inc_range(instructions(function)))
      if (isa<BitCastInst>(each) && each.use_empty())
        each.eraseFromParent();
  }

  std::vector<std::string> defined;

private:
  void outline(Instruction &each) {
    IRBuilder<> builder(&each);
    SmallVector<Value *> arguments;
    for (Use &input : inputsOf(each))
      if (!isImmediate(input))
        arguments.push_back(carry(builder, input));
    std::string name = nameFor(each);
    Function *helper = each.getModule()->getFunction(name);
    if (!helper) {
      auto *type = FunctionType::get(carrierOf(each.getType()),
                                     map_to_vector(arguments, std::mem_fn(&Value::getType)), false);
      helper = Function::Create(type, Function::ExternalLinkage, name, each.getModule());
      helper->setDoesNotThrow();
      if (!loaded.contains(name)) {
        define(*helper, each);
        defined.push_back(name);
      }
    }
    each.replaceAllUsesWith(
        builder.CreateTruncOrBitCast(builder.CreateCall(helper, arguments), each.getType()));
    each.eraseFromParent();
  }

  /// For a load, a store or a phi of a 16-bit float.
  static void moveAsInteger(Instruction &each) {
    IRBuilder<> builder(&each);
    if (isa<StoreInst>(each))
      return each.setOperand(0, carry(builder, each.getOperand(0)));
    if (!isa<LoadInst, PHINode>(each))
      return;
    Type *type = each.getType();
    if (auto *phi = dyn_cast<PHINode>(&each)) {
      PHINode *bits = builder.CreatePHI(carrierOf(type), phi->getNumIncomingValues());
      for (auto [value, block] : zip(phi->incoming_values(), phi->blocks())) {
        builder.SetInsertPoint(block->getTerminator());
        // A block that comes twice must bring the same value.
        bits->addIncoming(bits->getBasicBlockIndex(block) >= 0
                              ? bits->getIncomingValueForBlock(block)
                              : carry(builder, value),
                          block);
      }
      builder.SetInsertPoint(phi->getParent()->getFirstInsertionPt());
      phi->replaceAllUsesWith(builder.CreateBitCast(bits, type));
    } else {
      auto &load = cast<LoadInst>(each);
      load.replaceAllUsesWith(builder.CreateBitCast(
          builder.CreateAlignedLoad(carrierOf(type), load.getPointerOperand(), load.getAlign()),
          type));
    }
    each.eraseFromParent();
  }

  const StringSet<> &loaded;
};

} // namespace

std::vector<std::string> outlineSlowInstructions(Module &module, const StringSet<> &loaded) {
  Outliner outliner(loaded);
  for (Function *function : to_vector(make_pointer_range(module)))
    outliner.run(*function);
  return std::move(outliner.defined);
}

} // namespace lockstep
