// Variables, pointers into them, loads and stores.

#include "lowerings/spirv_to_llvm/Rules.h"
#include "lowerings/spirv_to_llvm/Types.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace lockstep::spirv_to_llvm {
namespace {

using spirv::MemoryAccess;

/// Returns the memory type of what the SPIR-V pointer type `pointer` points to, or declines.
FailureOr<Type> pointeeType(LLVMBuilder &b, Type pointer) {
  Type pointee = cast<spirv::PointerType>(pointer).getPointeeType();
  if (Type converted = b.converter.convertType(pointee))
    return memoryType(converted);
  return b.declineType(pointee);
}

/// Converts a value to or from its memory type by resizing the bools in it.
Value resizeBools(LLVMBuilder &b, Value value, Type type) {
  if (value.getType() == type)
    return value;
  if (isa<IntegerType, VectorType>(type))
    return b.resize(value, elementWidth(type), /*isSigned=*/false);
  SmallVector<Value> components = b.split(value);
  for (size_t index = 0; index < components.size(); ++index)
    components[index] = resizeBools(b, components[index], componentType(type, index));
  return b.join(type, components);
}

/// The memory operands of a load or store.
struct Access {
  Access(std::optional<MemoryAccess> flags, std::optional<uint32_t> alignment)
      : flags(flags.value_or(MemoryAccess::None)), alignment(alignment.value_or(0)) {}

  LogicalResult check(LLVMBuilder &b) const {
    MemoryAccess known = MemoryAccess::Volatile | MemoryAccess::Aligned | MemoryAccess::Nontemporal;
    if (!bitEnumContainsAll(known, flags))
      return b.decline("only Volatile, Aligned and Nontemporal accesses are supported");
    return success();
  }
  bool has(MemoryAccess flag) const { return bitEnumContainsAny(flags, flag); }

  Value load(LLVMBuilder &b, Type type, Value pointer) const {
    return LLVM::LoadOp::create(b.rewriter, b.loc, type, pointer, alignment,
                                has(MemoryAccess::Volatile), has(MemoryAccess::Nontemporal));
  }
  void store(LLVMBuilder &b, Value value, Value pointer) const {
    LLVM::StoreOp::create(b.rewriter, b.loc, resizeBools(b, value, memoryType(value.getType())),
                          pointer, alignment, has(MemoryAccess::Volatile),
                          has(MemoryAccess::Nontemporal));
  }

  MemoryAccess flags;
  unsigned alignment;
};

LogicalResult lowerLoad(LLVMBuilder &b) {
  auto op = cast<spirv::LoadOp>(b.op);
  Access access(op.getMemoryAccess(), op.getAlignment());
  if (failed(access.check(b)))
    return failure();
  Type type = b.resultType();
  return b.replace(resizeBools(b, access.load(b, memoryType(type), b.operands[0]), type));
}

LogicalResult lowerStore(LLVMBuilder &b) {
  auto op = cast<spirv::StoreOp>(b.op);
  Access access(op.getMemoryAccess(), op.getAlignment());
  if (failed(access.check(b)))
    return failure();
  access.store(b, b.operands[1], b.operands[0]);
  return b.replace({});
}

LogicalResult lowerCopyMemory(LLVMBuilder &b) {
  auto op = cast<spirv::CopyMemoryOp>(b.op);
  Access write(op.getMemoryAccess(), op.getAlignment());
  // A single set of memory operands holds for both sides.
  Access read = op.getSourceMemoryAccess()
                    ? Access(op.getSourceMemoryAccess(), op.getSourceAlignment())
                    : write;
  FailureOr<Type> type = pointeeType(b, op.getSource().getType());
  if (failed(type) || failed(write.check(b)) || failed(read.check(b)))
    return failure();
  write.store(b, read.load(b, *type, b.operands[1]), b.operands[0]);
  return b.replace({});
}

/// Allocates in the function's entry block, so that a variable in a loop does not grow the stack,
/// and initializes where the variable stands.
LogicalResult lowerVariable(LLVMBuilder &b) {
  FailureOr<Type> type = pointeeType(b, b.op->getResult(0).getType());
  if (failed(type))
    return failure();
  auto function = b.op->getParentOfType<FunctionOpInterface>();
  if (!function)
    return b.decline("it is outside any function");
  if (!b.operands.empty() && memoryType(b.operands[0].getType()) != *type)
    return b.decline("the initializer has another type than the variable");

  Value pointer;
  {
    OpBuilder::InsertionGuard guard(b.rewriter);
    b.rewriter.setInsertionPointToStart(&function.getFunctionBody().front());
    pointer = LLVM::AllocaOp::create(b.rewriter, b.loc, b.resultType(), *type,
                                     b.intConstant(b.rewriter.getI32Type(), 1));
  }
  if (!b.operands.empty())
    Access({}, {}).store(b, b.operands[0], pointer);
  return b.replace(pointer);
}

LogicalResult lowerAccessChain(LLVMBuilder &b) {
  FailureOr<Type> base = pointeeType(b, b.op->getOperand(0).getType());
  if (failed(base))
    return failure();
  SmallVector<LLVM::GEPArg> path = {0};
  Type type = *base;
  for (size_t position = 1; position < b.operands.size(); ++position) {
    APInt member;
    if (isa<LLVM::LLVMStructType>(type)) {
      // The verifier has made sure that a member index is a constant.
      matchPattern(b.op->getOperand(position), m_ConstantInt(&member));
      path.push_back(static_cast<int32_t>(member.getZExtValue()));
    } else {
      // No valid index is negative, and LLVM would sign-extend a narrow one.
      Value index = b.operands[position];
      path.push_back(
          b.resize(index, std::max(elementWidth(index.getType()), 32U), /*isSigned=*/false));
    }
    type = componentType(type, member.getZExtValue());
  }
  return b.replace(
      LLVM::GEPOp::create(b.rewriter, b.loc, b.resultType(), *base, b.operands[0], path).getRes());
}

/// A Private variable is defined here. The host defines those of the other storage classes.
LogicalResult lowerGlobalVariable(LLVMBuilder &b) {
  auto op = cast<spirv::GlobalVariableOp>(b.op);
  if (op.getInitializer())
    return b.decline("initializers are not supported");
  FailureOr<Type> type = pointeeType(b, op.getType());
  if (failed(type))
    return failure();
  bool isPrivate = op.storageClass() == spirv::StorageClass::Private;
  auto pointer = cast<LLVM::LLVMPointerType>(b.converter.convertType(op.getType()));
  LLVM::GlobalOp::create(b.rewriter, b.loc, *type, /*isConstant=*/false,
                         isPrivate ? LLVM::Linkage::Private : LLVM::Linkage::External,
                         op.getSymName(), /*value=*/Attribute(), /*alignment=*/0,
                         pointer.getAddressSpace());
  return b.replace({});
}

LogicalResult lowerAddressOf(LLVMBuilder &b) {
  NamedAttribute name("global_name", cast<spirv::AddressOfOp>(b.op).getVariableAttr());
  return b.replace(b.emit("llvm.mlir.addressof", b.resultType(), {}, name));
}

constexpr LLVMRule rules[] = {
    {"spirv.Variable", lowerVariable},
    {"spirv.GlobalVariable", lowerGlobalVariable},
    {"spirv.mlir.addressof", lowerAddressOf},
    {"spirv.AccessChain", lowerAccessChain},
    {"spirv.Load", lowerLoad},
    {"spirv.Store", lowerStore},
    {"spirv.CopyMemory", lowerCopyMemory},
};

} // namespace

Rules memoryRules() { return rules; }

} // namespace lockstep::spirv_to_llvm
