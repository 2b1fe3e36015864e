#include "reference/llvm/Image.h"

#include "reference/FloatSet.h"
#include "reference/Values.h"
#include "reference/scalar/Moves.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "llvm/Support/Alignment.h"

using namespace mlir;

namespace lockstep {
namespace {

/// Calls `visit(byte, first bit in the byte, first bit in the scalar, number of bits)`.
template <typename Visitor>
void forEachByte(const Scalar &scalar, uint64_t start, Visitor visit) {
  for (unsigned at = 0; at < scalar.width;) {
    unsigned shift = (start + at) % 8;
    unsigned count = std::min(8 - shift, scalar.width - at);
    visit((start + at) / 8, shift, at, count);
    at += count;
  }
}

/// The usual case of `Image::read`.
Element readBytes(const Element *memory, const Scalar &scalar) {
  uint64_t bits = 0;
  for (unsigned byte = scalar.width / 8; byte-- > 0;) {
    if (memory[byte].isPoison())
      return Element::poison();
    bits = bits << 8 | memory[byte].word;
  }
  return scalar.format ? floatFromBits(bits, *scalar.format) : Element{bits};
}

} // namespace

uint64_t bitOffsetOf(const Layout &layout, Type type, size_t index) {
  if (isa<VectorType>(type))
    return index * layout.scalarOf(type).width;
  auto fields = dyn_cast<LLVM::LLVMStructType>(type);
  if (!fields)
    return 8 * index * extentOf(layout, layout.memberOf(type, 0).type).size;
  uint64_t offset = 0;
  for (auto [position, field] : llvm::enumerate(fields.getBody())) {
    Extent extent = extentOf(layout, field);
    offset = llvm::alignTo(offset, fields.isPacked() ? 1 : extent.alignment);
    if (position == index)
      break;
    offset += extent.size;
  }
  return 8 * offset;
}

Extent extentOf(const Layout &layout, Type type) {
  size_t count = Layout::memberCount(type);
  if (!isa<LLVM::LLVMStructType, LLVM::LLVMArrayType>(type)) {
    uint64_t size = llvm::PowerOf2Ceil(
        llvm::divideCeil(std::max<size_t>(count, 1) * layout.scalarOf(type).width, 8));
    return {size, size};
  }
  auto fields = dyn_cast<LLVM::LLVMStructType>(type);
  uint64_t alignment = 1;
  for (size_t i = 0; i < (fields ? count : 1) && !(fields && fields.isPacked()); ++i)
    alignment = std::max(alignment, extentOf(layout, layout.memberOf(type, i).type).alignment);
  return {llvm::alignTo(bitOffsetOf(layout, type, count) / 8, alignment), alignment};
}

void Image::write(const Element *value, Element *memory, bool oneExecution) const {
  for (const auto &[scalar, start] : scalars) {
    std::optional<APInt> bits = moves::bitsOf(value, scalar, oneExecution);
    forEachByte(scalar, start, [&](size_t byte, unsigned shift, unsigned at, unsigned count) {
      if (shift == 0)
        memory[byte] = {};
      if (bits)
        memory[byte].word |= bits->extractBitsAsZExtValue(count, at) << shift;
      else
        memory[byte].state = Element::Poison;
    });
    value += scalar.size();
  }
}

void Image::read(const Element *memory, Element *value) const {
  for (const auto &[scalar, start] : scalars) {
    if (scalar.width % 8 == 0 && scalar.width <= 64) {
      *value++ = readBytes(memory + start / 8, scalar);
      continue;
    }
    APInt bits(scalar.width, 0);
    bool isPoison = false;
    forEachByte(scalar, start, [&](size_t byte, unsigned shift, unsigned at, unsigned count) {
      bits.insertBits(memory[byte].word >> shift, at, count);
      isPoison |= memory[byte].isPoison();
    });
    fromBits(bits, scalar, value);
    if (isPoison)
      *value = Element::poison();
    value += scalar.size();
  }
}

void Image::add(const Layout &layout, Type type, uint64_t start) {
  if (!isa<VectorType, LLVM::LLVMStructType, LLVM::LLVMArrayType>(type))
    scalars.emplace_back(layout.scalarOf(type), start);
  for (size_t i = 0; i < Layout::memberCount(type); ++i)
    add(layout, layout.memberOf(type, i).type, start + bitOffsetOf(layout, type, i));
}

/// A pointer's `extra` is the alignment of its allocation, or 0 if that is not known.
void checkAlignment(Machine &machine, const Element &pointer, uint64_t alignment) {
  if (pointer.extra != 0 &&
      (uint32_t(pointer.word) | pointer.extra) % std::max<uint64_t>(alignment, 1) != 0)
    machine.undefined("misaligned memory access");
}

} // namespace lockstep
