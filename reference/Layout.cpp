#include "reference/Layout.h"

#include "reference/sparse/Format.h"
#include "reference/tosa/Dialect.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVTypes.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"

using namespace mlir;

namespace lockstep {
namespace {

/// Multiplying and dividing take time in the square of the width.
constexpr unsigned maxIntegerWidth = 4096;

/// A composite whose members all have one type.
struct Repetition {
  Type member;
  size_t count = 0;
};

Repetition repetitionOf(Type type) {
  if (isa<IntegerType, IndexType>(type))
    return {};
  if (isa<VectorType, RankedTensorType>(type)) {
    auto shaped = cast<ShapedType>(type);
    size_t count = 1;
    for (int64_t size : shaped.getShape())
      count = llvm::SaturatingMultiply(count, ShapedType::isDynamic(size) ? 1 : size_t(size));
    return {shaped.getElementType(), count};
  }
  if (auto array = dyn_cast<spirv::ArrayType>(type))
    return {array.getElementType(), array.getNumElements()};
  if (auto matrix = dyn_cast<spirv::MatrixType>(type))
    return {matrix.getColumnType(), matrix.getNumColumns()};
  if (auto array = dyn_cast<LLVM::LLVMArrayType>(type))
    return {array.getElementType(), array.getNumElements()};
  // The size of each level, and of at most two arrays a level and the values.
  if (auto sizes = dyn_cast<sparse_tensor::StorageSpecifierType>(type))
    return {IndexType::get(type.getContext()), 3 * sizes.getEncoding().getLvlRank() + 1};
  if (std::optional<size_t> length = tosaops::shapeLength(type))
    return {IndexType::get(type.getContext()), *length};
  return {};
}

std::optional<TypeRange> fieldsOf(Type type) {
  if (auto fields = dyn_cast<spirv::StructType>(type))
    return fields.getElementTypes();
  if (auto fields = dyn_cast<LLVM::LLVMStructType>(type); fields && !fields.isOpaque())
    return TypeRange(fields.getBody());
  if (auto packed = dyn_cast<TupleType>(type); packed && sparse::hasSparse(packed.getTypes()))
    return TypeRange(packed.getTypes().drop_front());
  return std::nullopt;
}

void appendRuns(const Layout &layout, Type type, size_t times, Runs &runs) {
  if (Repetition repetition = repetitionOf(type); repetition.member)
    return appendRuns(layout, repetition.member, times * repetition.count, runs);
  std::optional<TypeRange> fields = fieldsOf(type);
  if (!fields) {
    runs.push_back({layout.scalarOf(type), times});
    return;
  }
  for (size_t i = 0; i < times; ++i)
    for (Type field : *fields)
      appendRuns(layout, field, 1, runs);
}

} // namespace

bool Layout::supports(Type type) const {
  if (auto integer = dyn_cast<IntegerType>(type))
    return integer.getWidth() > 0 && integer.getWidth() <= maxIntegerWidth;
  if (isa<IndexType, FloatType, spirv::PointerType, LLVM::LLVMPointerType>(type))
    return true;
  if (auto vector = dyn_cast<VectorType>(type); vector && vector.isScalable())
    return false;
  if (auto tensor = dyn_cast<RankedTensorType>(type); tensor && tensor.getEncoding())
    return false;
  if (Repetition repetition = repetitionOf(type); repetition.member)
    return supports(repetition.member) &&
           llvm::SaturatingMultiply(repetition.count, sizeOf(repetition.member)) <=
               maxValueElements;
  std::optional<TypeRange> fields = fieldsOf(type);
  return fields && llvm::all_of(*fields, [&](Type field) { return supports(field); }) &&
         sizeOf(*fields) <= maxValueElements;
}

Scalar Layout::scalarOf(Type type) const {
  if (auto integer = dyn_cast<IntegerType>(type))
    return {type, integer.getWidth()};
  if (Repetition repetition = repetitionOf(type); repetition.member)
    return scalarOf(repetition.member);
  if (auto real = dyn_cast<FloatType>(type)) {
    const FloatFormat *format = FloatFormat::get(real.getFloatSemantics());
    return {type, format ? format->width : real.getWidth(), format};
  }
  return {type, isa<IndexType>(type) ? indexWidth : 64};
}

size_t Layout::sizeOf(Type type) const {
  if (auto integer = dyn_cast<IntegerType>(type))
    return elementsFor(integer.getWidth());
  if (Repetition repetition = repetitionOf(type); repetition.member)
    return repetition.count * sizeOf(repetition.member);
  if (std::optional<TypeRange> fields = fieldsOf(type))
    return sizeOf(*fields);
  return isa<Float80Type, Float128Type>(type) ? 2 : 1;
}

size_t Layout::sizeOf(TypeRange types) const {
  size_t size = 0;
  for (Type type : types)
    size += sizeOf(type);
  return size;
}

Runs Layout::runsOf(TypeRange types) const {
  Runs runs;
  for (Type type : types)
    appendRuns(*this, type, 1, runs);
  return runs;
}

bool Layout::isStruct(Type type) { return fieldsOf(type).has_value(); }

size_t Layout::memberCount(Type type) {
  std::optional<TypeRange> fields = fieldsOf(type);
  return fields ? fields->size() : repetitionOf(type).count;
}

Member Layout::memberOf(Type type, size_t index) const {
  if (std::optional<TypeRange> fields = fieldsOf(type))
    return {(*fields)[index], sizeOf(fields->take_front(index))};
  Type member = repetitionOf(type).member;
  return {member, index * sizeOf(member)};
}

} // namespace lockstep
