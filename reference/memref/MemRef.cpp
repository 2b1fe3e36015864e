// The `memref` dialect, and `bufferization`'s ways between tensors and memrefs.
#include "reference/Interpreter.h"
#include "reference/OpTable.h"
#include "reference/tensor/Views.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Interfaces/ViewLikeInterface.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;

namespace lockstep {
namespace {

MemRefType resultType(Decoder &decoder) {
  return cast<MemRefType>(decoder.op->getResult(0).getType());
}

Semantics allocate(Buffer::Storage storage) {
  return [storage](Decoder &decoder) {
    if (!resultType(decoder).getLayout().isIdentity())
      return decoder.unsupported("a layout");
    decoder.emit(
        [storage,
         shape = Indices(decoder, resultType(decoder).getShape(), decoder.op->getOperands()),
         result = Shaped(decoder, decoder.op->getResult(0))](Machine &machine) {
          Dims sizes = shape.read(machine);
          if (llvm::any_of(sizes, [](int64_t size) { return size < 0; }))
            return machine.undefined("a size is negative");
          *result.slot.data = machine.allocateBuffer(sizes, {}, storage);
        });
  };
}

void release(Machine &machine, const BufferView *view) {
  if (view && view->buffer->storage == Buffer::Heap)
    machine.buffers.free(*view->buffer);
  else
    machine.undefined("what is freed is no live allocation");
}

void deallocate(Decoder &decoder) {
  decoder.emit([memref = decoder.operand(0).data](Machine &machine) {
    release(machine, viewOf(machine, *memref));
  });
}

/// Frees each owned buffer once, unless it is retained; a retained one passes its ownership on.
void deallocateUnlessRetained(Decoder &decoder) {
  auto op = cast<bufferization::DeallocOp>(decoder.op);
  decoder.emit([memrefs = decoder.slots(op.getMemrefs()),
                conditions = decoder.slots(op.getConditions()),
                retained = decoder.slots(op.getRetained()),
                results = decoder.slots(op.getResults())](Machine &machine) {
    llvm::SmallMapVector<Buffer *, const BufferView *, 4> owned;
    for (auto [memref, condition] : llvm::zip(memrefs, conditions)) {
      if (condition.data->isPoison())
        return machine.undefined("a condition is poison");
      if (const BufferView *view = condition.data->word ? viewOf(machine, *memref.data) : nullptr)
        owned.try_emplace(view->buffer, view);
    }
    SmallVector<Buffer *> kept;
    for (auto [memref, result] : llvm::zip(retained, results))
      if (const BufferView *view = viewOf(machine, *memref.data))
        *result.data = {owned.contains(kept.emplace_back(view->buffer))};
    for (auto [buffer, view] : owned)
      if (!llvm::is_contained(kept, buffer))
        release(machine, view);
  });
}

/// For ops with many legal outcomes, of which the reference knows one.
Semantics inOneExecution(void (*semantics)(Decoder &)) {
  return [semantics](Decoder &decoder) {
    if (!decoder.environment.oneExecution)
      return decoder.unsupported("the identity of a buffer");
    semantics(decoder);
  };
}

void clone(Decoder &decoder) {
  decoder.emit([source = Shaped(decoder, decoder.op->getOperand(0)),
                result = Shaped(decoder, decoder.op->getResult(0))](Machine &machine) {
    ElementView from = source.view(machine);
    *result.slot.data = machine.allocateBuffer(from.layout.shape, {}, Buffer::Heap);
    copyView(machine, from, result.view(machine, Shaped::Write));
  });
}

/// Good only for telling buffers apart.
void addressOf(Decoder &decoder) {
  decoder.emit([memref = decoder.operand(0).data, result = decoder.result().data,
                width = decoder.layout.indexWidth](Machine &machine) {
    if (const BufferView *view = viewOf(machine, *memref))
      *result = integerOf(reinterpret_cast<intptr_t>(view->buffer), width);
  });
}

void getGlobal(Decoder &decoder) {
  Operation *global = decoder.interpreter.symbols.lookupNearestSymbolFrom(
      decoder.op, decoder.op->getAttrOfType<SymbolRefAttr>("name"));
  Attribute value = global ? global->getAttr("initial_value") : nullptr;
  if (!value)
    return decoder.unsupported("an external global");
  MemRefType type = resultType(decoder);
  decoder.emit([global, result = Shaped(decoder, decoder.op->getResult(0)),
                storage = global->hasAttr("constant") ? Buffer::Constant : Buffer::Fixed,
                initial = tensorOf(decoder, isa<UnitAttr>(value) ? nullptr : value,
                                   RankedTensorType::get(type.getShape(), type.getElementType()))](
                   Machine &machine) {
    auto [entry, isNew] = machine.globals.try_emplace(global);
    if (isNew)
      entry->second = machine.allocateBuffer(initial->shape, initial->elements, storage);
    *result.slot.data = entry->second;
  });
}

void store(Decoder &decoder) {
  decoder.emit(
      [value = decoder.operand(0).data, target = Shaped(decoder, decoder.op->getOperand(1)),
       indices = Indices(decoder, decoder.op->getOperands().drop_front(2))](Machine &machine) {
        if (Element *to = target.at(machine, indices.read(machine), Shaped::Write))
          *to = *value;
      });
}

void copy(Decoder &decoder) {
  decoder.emit([source = Shaped(decoder, decoder.op->getOperand(0)),
                target = Shaped(decoder, decoder.op->getOperand(1))](Machine &machine) {
    copyView(machine, source.view(machine), target.view(machine, Shaped::Write));
  });
}

/// The result views the first operand's buffer through `change(machine, layout)`.
void review(Decoder &decoder, std::function<Strided(Machine &, const Strided &)> change) {
  decoder.emit([change = std::move(change), source = decoder.operand(0).data,
                declared = resultType(decoder).getShape(),
                result = decoder.result().data](Machine &machine) {
    const BufferView *view = viewOf(machine, *source);
    if (!view)
      return;
    BufferView changed = {view->buffer, change(machine, view->layout)};
    if (!fitsShape(changed.layout.shape, declared))
      return machine.undefined("a memref's shape does not fit its type");
    *result = machine.buffers.add(std::move(changed));
  });
}

void castLayout(Decoder &decoder) {
  SmallVector<int64_t> strides;
  int64_t offset = 0;
  if (failed(resultType(decoder).getStridesAndOffset(strides, offset)))
    return decoder.unsupported("a layout");
  review(decoder, [strides, offset](Machine &machine, const Strided &layout) {
    auto differs = [](int64_t actual, int64_t wanted) {
      return !ShapedType::isDynamic(wanted) && actual != wanted;
    };
    bool isWrong = differs(layout.offset, offset);
    for (auto [size, actual, wanted] : llvm::zip(layout.shape, layout.strides, strides))
      isWrong |= size > 1 && differs(actual, wanted);
    if (isWrong && countOf(layout.shape) > 0)
      machine.undefined("a memref's layout does not fit its type");
    return layout;
  });
}

void subview(Decoder &decoder) {
  review(decoder, std::bind_front(&Box::within, Box(decoder, resultType(decoder))));
}

void regroup(Decoder &decoder) {
  review(decoder, std::bind_front(&Regrouping::apply, Regrouping(decoder)));
}

/// Gives the whole buffer, at rank 0; then the offset, the sizes and the strides.
void extractMetadata(Decoder &decoder) {
  decoder.emit([source = decoder.operand(0).data, width = decoder.layout.indexWidth,
                results = decoder.slots(decoder.op->getResults())](Machine &machine) {
    const BufferView *view = viewOf(machine, *source);
    if (!view)
      return;
    const Slot *next = &results[1];
    *next++->data = integerOf(view->layout.offset, width);
    for (int64_t number : llvm::concat<const int64_t>(view->layout.shape, view->layout.strides))
      *next++->data = integerOf(number, width);
    *results[0].data = machine.buffers.add({view->buffer, {}});
  });
}

void reinterpret(Decoder &decoder) {
  auto op = cast<OffsetSizeAndStrideOpInterface>(decoder.op);
  review(decoder, [source = decoder.operand(0).data,
                   offset = Indices(decoder, op.getStaticOffsets(), op.getOffsets()),
                   sizes = Indices(decoder, op.getStaticSizes(), op.getSizes()),
                   strides = Indices(decoder, op.getStaticStrides(), op.getStrides())](
                      Machine &machine, const Strided &) {
    Strided layout = {sizes.read(machine), strides.read(machine), offset.read(machine)[0]};
    __int128 least = layout.offset;
    __int128 most = least;
    for (auto [size, stride] : llvm::zip(layout.shape, layout.strides))
      (stride < 0 ? least : most) += __int128(stride) * (size - 1);
    if (countOf(layout.shape) > 0 &&
        (least < 0 || most >= viewOf(machine, *source)->buffer->elements.size()))
      machine.stop(Status::Unsupported, "a memref reaches past its buffer");
    return layout;
  });
}

void toTensor(Decoder &decoder) {
  decoder.emit([source = Shaped(decoder, decoder.op->getOperand(0)),
                result = Output(decoder)](Machine &machine) {
    ElementView from = source.view(machine);
    if (Element *to = result.create(machine, from.layout.shape))
      pack(from.data, from.layout, to);
  });
}

void toBuffer(Decoder &decoder) {
  decoder.emit([source = Shaped(decoder, decoder.op->getOperand(0)), result = decoder.result().data,
                storage = decoder.op->hasAttr("read_only") ? Buffer::Constant
                                                           : Buffer::Fixed](Machine &machine) {
    *result = machine.allocateBuffer(source.tensor().shape, source.tensor().elements, storage);
  });
}

} // namespace

void defineMemRef(OpTable &table) {
  table.define("memref.", nullptr,
               {
                   {"alloc", allocate(Buffer::Heap)},
                   {"alloca", allocate(Buffer::Fixed)},
                   {"dealloc", deallocate},
                   {"get_global", getGlobal},
                   {"load", decodeRead},
                   {"store", store},
                   {"copy", copy},
                   {"dim", decodeDim},
                   {"rank", decodeRank},
                   {"cast", castLayout},
                   {"extract_strided_metadata", extractMetadata},
                   {"extract_aligned_pointer_as_index", inOneExecution(addressOf)},
                   {"reinterpret_cast", reinterpret},
                   {"subview", subview},
                   {"expand_shape", regroup},
                   {"collapse_shape", regroup},
               });
  table.define("bufferization.", nullptr,
               {
                   {"to_tensor", toTensor},
                   {"to_buffer", toBuffer},
                   {"clone", inOneExecution(clone)},
                   {"dealloc", deallocateUnlessRetained},
               });
}

} // namespace lockstep
