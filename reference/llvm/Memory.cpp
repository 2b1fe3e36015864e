// The `llvm` dialect's memory. Each element holds one byte, since a pointer does not say what it
// points to.
#include "reference/Interpreter.h"
#include "reference/OpTable.h"
#include "reference/Values.h"
#include "reference/llvm/Image.h"
#include "reference/scalar/Integers.h"
#include "reference/scalar/Moves.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;

namespace lockstep {
namespace {

bool isSupported(Decoder &decoder, Type type) {
  if (!decoder.layout.supports(type))
    decoder.unsupported("type " + toText(type));
  return decoder.layout.supports(type);
}

/// Allocates as many times `size` bytes as the first operand says.
void emitAllocation(Decoder &decoder, uint64_t size, uint64_t alignment) {
  decoder.emit(
      [=, count = decoder.operand(0).data, pointer = decoder.result().data](Machine &machine) {
        if (count->isPoison())
          machine.undefined("an allocation of poison size");
        *pointer = machine.allocate(llvm::SaturatingMultiply(size, count->word));
        pointer->extra = alignment;
      });
}

void allocate(Decoder &decoder) {
  auto op = cast<LLVM::AllocaOp>(decoder.op);
  Type type = op.getElemType();
  if (!isSupported(decoder, type))
    return;
  Extent extent = extentOf(decoder.layout, type);
  // LLVM prefers 8 bytes for a struct, even a packed one.
  uint64_t preferred = std::max<uint64_t>(extent.alignment, Layout::isStruct(type) ? 8 : 1);
  emitAllocation(decoder, extent.size, op.getAlignment().value_or(preferred));
}

/// An access promises the alignment that it states, or else its type's.
void requireAlignment(Decoder &decoder, Value pointer, Type type, std::optional<uint64_t> stated) {
  decoder.emit([alignment = stated.value_or(extentOf(decoder.layout, type).alignment),
                pointer = decoder.slot(pointer).data](Machine &machine) {
    checkAlignment(machine, *pointer, alignment);
  });
}

void addressOfArray(Decoder &decoder, LLVM::GlobalOp global) {
  const Layout &layout = decoder.layout;
  std::vector<Element> values(layout.sizeOf(global.getType()));
  if (!moves::readConstant(decoder, global.getValueOrNull(), global.getType(), values))
    return;
  std::vector<Element> bytes(extentOf(layout, global.getType()).size, Element::poison());
  Image(layout, global.getType()).write(values.data(), bytes.data(), /*oneExecution=*/true);
  decoder.emit([global, bytes, pointer = decoder.result().data](Machine &machine) {
    bool isNew = !machine.globals.contains(global);
    *pointer = machine.global(global, bytes.size());
    if (isNew && !machine.hasStopped())
      llvm::copy(bytes, machine.access(*pointer, bytes.size()));
  });
}

void addressOf(Decoder &decoder) {
  LLVM::GlobalOp global =
      cast<LLVM::AddressOfOp>(decoder.op).getGlobal(decoder.interpreter.symbols);
  if (global && isa_and_nonnull<ElementsAttr>(global.getValueOrNull()) &&
      isSupported(decoder, global.getType()))
    return addressOfArray(decoder, global);
  Block *initializer = global ? global.getInitializerBlock() : nullptr;
  bool startsUndefined = global && !global.getValueOrNull() &&
                         (initializer ? isa<LLVM::UndefOp, LLVM::PoisonOp>(initializer->front()) &&
                                            initializer->getOperations().size() == 2
                                      : global.getLinkage() != LLVM::Linkage::External);
  if (!startsUndefined)
    return decoder.unsupported("a symbol other than an array or an uninitialized global");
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
  if (!isSupported(decoder, op.getElemType()))
    return;
  const Layout &layout = decoder.layout;
  struct Term {
    const Element *index;
    unsigned width;
    uint64_t stride;
    bool isVector;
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
                       std::min(64U, layout.scalarOf(cast<Value>(index).getType()).width), stride,
                       isa<VectorType>(cast<Value>(index).getType())});
  }
  decoder.emit([terms, constant, bases = decoder.operand(0), result = decoder.result()](Machine &) {
    for (size_t lane = 0; lane < result.size; ++lane) {
      Element pointer = bases.data[bases.size > 1 ? lane : 0];
      pointer.word += constant;
      for (const Term &term : terms) {
        const Element &index = term.index[term.isVector ? lane : 0];
        pointer.word += term.stride * llvm::SignExtend64(index.word, term.width);
        pointer.state |= index.state & Element::Poison;
      }
      result.data[lane] = pointer;
    }
  });
}

/// Each allocation starts at a multiple of 2^32. Addresses are the machine's to choose, so that one
/// is known only within one execution.
void convertPointer(Decoder &decoder) {
  if (!decoder.environment.oneExecution && isa<LLVM::PtrToIntOp>(decoder.op))
    return moves::poison(decoder);
  integers::map<1>(decoder, [width = decoder.resultScalar().width](const APInt &address) {
    return integers::Result(address.zextOrTrunc(width));
  });
  decoder.map([](Machine &, Lane lane) { lane.out()->extra = 0; });
}

} // namespace

bool decodeAllocator(Decoder &decoder, StringRef name) {
  Operation *op = decoder.op;
  if (op->getNumOperands() != 1)
    return false;
  if (name == "free" && op->getNumResults() == 0) {
    decoder.emit(
        [pointer = decoder.operand(0).data](Machine &machine) { machine.release(*pointer); });
    return true;
  }
  if (name != "malloc" || op->getNumResults() != 1)
    return false;
  emitAllocation(decoder, 1, alignof(std::max_align_t));
  return true;
}

void defineLlvmMemory(OpTable &table) {
  table.define("llvm.", nullptr,
               {
                   {"alloca", allocate},
                   {"mlir.addressof", addressOf},
                   {"load", load},
                   {"store", store},
                   {"getelementptr", elementPointer},
                   {"ptrtoint", convertPointer},
                   {"inttoptr", convertPointer},
                   {"intr.memcpy", copyBytes},
                   {"intr.memmove", copyBytes},
               });
}

} // namespace lockstep
