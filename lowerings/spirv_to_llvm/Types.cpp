#include "lowerings/spirv_to_llvm/Types.h"

#include "mlir/Conversion/SPIRVCommon/AttrToLLVMConverter.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVTypes.h"

using namespace mlir;

namespace lockstep::spirv_to_llvm {
namespace {

/// Where LLVM puts a type on a 64-bit target that aligns scalars and vectors to their size.
struct Layout {
  uint64_t size = 0;
  uint64_t alignment = 1;
  /// For a struct, the offsets of its members.
  SmallVector<uint64_t> offsets;
};

Layout naturalLayout(Type type) {
  if (auto array = dyn_cast<LLVM::LLVMArrayType>(type)) {
    Layout element = naturalLayout(array.getElementType());
    return {element.size * array.getNumElements(), element.alignment};
  }
  if (auto structure = dyn_cast<LLVM::LLVMStructType>(type)) {
    Layout layout;
    for (Type memberType : structure.getBody()) {
      Layout member = naturalLayout(memberType);
      layout.offsets.push_back(llvm::alignTo(layout.size, member.alignment));
      layout.size = layout.offsets.back() + member.size;
      layout.alignment = std::max(layout.alignment, member.alignment);
    }
    layout.size = llvm::alignTo(layout.size, layout.alignment);
    return layout;
  }
  uint64_t size = 8;
  if (auto vector = dyn_cast<VectorType>(type))
    size =
        llvm::PowerOf2Ceil(vector.getNumElements()) * naturalLayout(vector.getElementType()).size;
  else if (type.isIntOrFloat())
    size = llvm::divideCeil(type.getIntOrFloatBitWidth(), 8);
  return {size, size};
}

/// A `stride` of 0 leaves the layout open.
Type convertArray(const TypeConverter &converter, Type elementType, uint64_t count,
                  uint64_t stride) {
  Type element = converter.convertType(elementType);
  if (!element || (stride != 0 && stride != naturalLayout(element).size))
    return {};
  return LLVM::LLVMArrayType::get(element, count);
}

Type convertStruct(const TypeConverter &converter, spirv::StructType type) {
  SmallVector<spirv::StructType::MemberDecorationInfo> decorations;
  type.getMemberDecorations(decorations);
  for (const auto &member : decorations)
    if (member.decoration == spirv::Decoration::RowMajor ||
        member.decoration == spirv::Decoration::MatrixStride)
      return {};

  SmallVector<Type> members;
  if (failed(converter.convertTypes(type.getElementTypes(), members)))
    return {};
  Type result = LLVM::LLVMStructType::getLiteral(type.getContext(), members);
  if (type.hasOffset()) {
    Layout layout = naturalLayout(result);
    for (unsigned index = 0; index < members.size(); ++index)
      if (type.getMemberOffset(index) != layout.offsets[index])
        return {};
  }
  return result;
}

} // namespace

void addTypeConversions(TypeConverter &converter, spirv::ClientAPI clientAPI) {
  converter.addConversion([&converter, clientAPI](Type type) -> std::optional<Type> {
    if (auto pointer = dyn_cast<spirv::PointerType>(type))
      return LLVM::LLVMPointerType::get(
          type.getContext(), storageClassToAddressSpace(clientAPI, pointer.getStorageClass()));
    if (auto array = dyn_cast<spirv::ArrayType>(type))
      return convertArray(converter, array.getElementType(), array.getNumElements(),
                          array.getArrayStride());
    if (auto array = dyn_cast<spirv::RuntimeArrayType>(type))
      return convertArray(converter, array.getElementType(), 0, array.getArrayStride());
    if (auto matrix = dyn_cast<spirv::MatrixType>(type))
      return convertArray(converter, matrix.getColumnType(), matrix.getNumColumns(), 0);
    if (auto structure = dyn_cast<spirv::StructType>(type))
      return convertStruct(converter, structure);
    return std::nullopt;
  });
}

bool isComposite(Type type) {
  return isa<VectorType, LLVM::LLVMArrayType, LLVM::LLVMStructType>(type);
}

int64_t componentCount(Type type) {
  if (auto vector = dyn_cast<VectorType>(type))
    return vector.getNumElements();
  if (auto array = dyn_cast<LLVM::LLVMArrayType>(type))
    return array.getNumElements();
  if (auto structure = dyn_cast<LLVM::LLVMStructType>(type))
    return structure.getBody().size();
  return 1;
}

Type componentType(Type type, int64_t index) {
  if (auto vector = dyn_cast<VectorType>(type))
    return vector.getElementType();
  if (auto array = dyn_cast<LLVM::LLVMArrayType>(type))
    return array.getElementType();
  return cast<LLVM::LLVMStructType>(type).getBody()[index];
}

Type memoryType(Type type) {
  if (auto vector = dyn_cast<VectorType>(type))
    return vector.clone(memoryType(vector.getElementType()));
  if (auto array = dyn_cast<LLVM::LLVMArrayType>(type))
    return LLVM::LLVMArrayType::get(memoryType(array.getElementType()), array.getNumElements());
  if (auto structure = dyn_cast<LLVM::LLVMStructType>(type))
    return LLVM::LLVMStructType::getLiteral(type.getContext(),
                                            llvm::map_to_vector(structure.getBody(), memoryType));
  return type.isInteger(1) ? IntegerType::get(type.getContext(), 8) : type;
}

} // namespace lockstep::spirv_to_llvm
