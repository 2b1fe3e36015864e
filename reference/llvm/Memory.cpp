// The `llvm` dialect's memory. Each element holds one byte, since a pointer does not say what it
// points to.
#include "reference/Interpreter.h"
#include "reference/OpTable.h"
#include "reference/Values.h"
#include "reference/scalar/Moves.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/Support/Alignment.h"

using namespace mlir;

namespace lockstep {
namespace {

/// The size and alignment of a type on a 64-bit little-endian host, in bytes.
struct Extent {
  uint64_t size;
  uint64_t alignment;
};

Extent extentOf(const Layout &layout, Type type);

/// Where a member starts, in bits. The components of a vector are packed.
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

/// Where each scalar of a value lies in memory.
class Image {
public:
  Image(const Layout &layout, Type type) { add(layout, type, 0); }

  void write(const Element *value, Element *memory, bool oneExecution) const {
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

  void read(const Element *memory, Element *value) const {
    for (const auto &[scalar, start] : scalars) {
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

  /// The bytes that a load or a store touches.
  size_t size() const {
    return scalars.empty()
               ? 0
               : llvm::divideCeil(scalars.back().second + scalars.back().first.width, 8);
  }

private:
  void add(const Layout &layout, Type type, uint64_t start) {
    if (!isa<VectorType, LLVM::LLVMStructType, LLVM::LLVMArrayType>(type))
      scalars.emplace_back(layout.scalarOf(type), start);
    for (size_t i = 0; i < Layout::memberCount(type); ++i)
      add(layout, layout.memberOf(type, i).type, start + bitOffsetOf(layout, type, i));
  }

  /// Calls `visit(byte, first bit in the byte, first bit in the scalar, number of bits)`.
  template <typename Visitor>
  static void forEachByte(const Scalar &scalar, uint64_t start, Visitor visit) {
    for (unsigned at = 0; at < scalar.width;) {
      unsigned shift = (start + at) % 8;
      unsigned count = std::min(8 - shift, scalar.width - at);
      visit((start + at) / 8, shift, at, count);
      at += count;
    }
  }

  SmallVector<std::pair<Scalar, uint64_t>, 4> scalars;
};

bool isSupported(Decoder &decoder, Type type) {
  if (!decoder.layout.supports(type))
    decoder.unsupported("type " + toText(type));
  return decoder.layout.supports(type);
}

/// A pointer's `extra` is the alignment of its allocation, or 0 if that is not known.
void allocate(Decoder &decoder) {
  auto op = cast<LLVM::AllocaOp>(decoder.op);
  Type type = op.getElemType();
  if (!isSupported(decoder, type))
    return;
  Extent extent = extentOf(decoder.layout, type);
  // LLVM prefers 8 bytes for a struct, even a packed one.
  uint64_t preferred = std::max<uint64_t>(extent.alignment, Layout::isStruct(type) ? 8 : 1);
  decoder.emit([size = extent.size, alignment = op.getAlignment().value_or(preferred),
                count = decoder.operand(0).data,
                pointer = decoder.result().data](Machine &machine) {
    if (count->isPoison())
      machine.undefined("an allocation of poison size");
    *pointer = machine.allocate(llvm::SaturatingMultiply(size, count->word));
    pointer->extra = alignment;
  });
}

/// An access promises the alignment that it states, or else its type's.
void requireAlignment(Decoder &decoder, Value pointer, Type type, std::optional<uint64_t> stated) {
  decoder.emit([alignment = stated.value_or(extentOf(decoder.layout, type).alignment),
                pointer = decoder.slot(pointer).data](Machine &machine) {
    if (pointer->extra != 0 &&
        (uint32_t(pointer->word) | pointer->extra) % std::max<uint64_t>(alignment, 1) != 0)
      machine.undefined("misaligned memory access");
  });
}

void addressOf(Decoder &decoder) {
  LLVM::GlobalOp global =
      cast<LLVM::AddressOfOp>(decoder.op).getGlobal(decoder.interpreter.symbols);
  Block *initializer = global ? global.getInitializerBlock() : nullptr;
  bool startsUndefined = global && !global.getValueOrNull() &&
                         (initializer ? isa<LLVM::UndefOp, LLVM::PoisonOp>(initializer->front()) &&
                                            initializer->getOperations().size() == 2
                                      : global.getLinkage() != LLVM::Linkage::External);
  if (!startsUndefined)
    return decoder.unsupported("a symbol other than an uninitialized global");
  if (isSupported(decoder, global.getType()))
    decoder.emit([global, size = extentOf(decoder.layout, global.getType()).size,
                  pointer = decoder.result().data](Machine &machine) {
      *pointer = machine.global(global, size);
    });
}

void load(Decoder &decoder) {
  auto op = cast<LLVM::LoadOp>(decoder.op);
  requireAlignment(decoder, op.getAddr(), op.getType(), op.getAlignment());
  decoder.emit([image = Image(decoder.layout, decoder.op->getResult(0).getType()),
                pointer = decoder.operand(0).data,
                value = decoder.result().data](Machine &machine) {
    if (const Element *memory = machine.access(*pointer, image.size()))
      image.read(memory, value);
  });
}

void store(Decoder &decoder) {
  auto op = cast<LLVM::StoreOp>(decoder.op);
  requireAlignment(decoder, op.getAddr(), op.getValue().getType(), op.getAlignment());
  decoder.emit([image = Image(decoder.layout, decoder.op->getOperand(0).getType()),
                value = decoder.operand(0).data, pointer = decoder.operand(1).data,
                oneExecution = decoder.environment.oneExecution](Machine &machine) {
    if (Element *memory = machine.access(*pointer, image.size()))
      image.write(value, memory, oneExecution);
  });
}

/// Copying no bytes needs no valid pointer. The ranges of a `memcpy` must be equal or disjoint.
void copyBytes(Decoder &decoder) {
  decoder.emit([target = decoder.operand(0).data, source = decoder.operand(1).data,
                length = decoder.operand(2).data,
                mayOverlap = isa<LLVM::MemmoveOp>(decoder.op)](Machine &machine) {
    uint64_t size = length->word;
    if (length->isPoison() || !llvm::isUInt<32>(size))
      return machine.undefined("a copy's length is poison or out of bounds");
    if (size == 0)
      return;
    Element *to = machine.access(*target, size);
    const Element *from = machine.access(*source, size);
    if (!to || !from)
      return;
    if (!mayOverlap && to != from && to < from + size && from < to + size)
      return machine.undefined("the ranges of a copy overlap");
    llvm::copy(std::vector(from, from + size), to);
  });
}

void elementPointer(Decoder &decoder) {
  auto op = cast<LLVM::GEPOp>(decoder.op);
  if (isa<VectorType>(op.getType()))
    return decoder.unsupported("a vector of pointers");
  if (!isSupported(decoder, op.getElemType()))
    return;
  const Layout &layout = decoder.layout;
  struct Term {
    const Element *index;
    unsigned width;
    uint64_t stride;
  };
  SmallVector<Term> terms;
  uint64_t constant = 0;
  // The first index counts whole values, as if they formed an array.
  Type type = LLVM::LLVMArrayType::get(op.getElemType(), 1);
  for (auto index : op.getIndices()) {
    auto known = dyn_cast<IntegerAttr>(index);
    if (Layout::isStruct(type)) {
      constant += bitOffsetOf(layout, type, known.getInt()) / 8;
      type = layout.memberOf(type, known.getInt()).type;
      continue;
    }
    type = layout.memberOf(type, 0).type;
    uint64_t stride = extentOf(layout, type).size;
    if (known)
      constant += stride * known.getInt();
    else
      terms.push_back({decoder.slot(cast<Value>(index)).data,
                       std::min(64U, layout.scalarOf(cast<Value>(index).getType()).width), stride});
  }
  decoder.emit([terms, constant, base = decoder.operand(0).data,
                pointer = decoder.result().data](Machine &) {
    *pointer = {base->word + constant, base->extra, base->state};
    for (const Term &term : terms) {
      pointer->word += term.stride * llvm::SignExtend64(term.index->word, term.width);
      pointer->state |= term.index->state & Element::Poison;
    }
  });
}

} // namespace

void defineLlvmMemory(OpTable &table) {
  table.define("llvm.", nullptr,
               {
                   {"alloca", allocate},
                   {"mlir.addressof", addressOf},
                   {"load", load},
                   {"store", store},
                   {"getelementptr", elementPointer},
                   {"intr.memcpy", copyBytes},
                   {"intr.memmove", copyBytes},
               });
}

} // namespace lockstep
