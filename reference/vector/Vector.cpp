// The `vector` ops of vectorized loops, on vectors of rank 1.
#include "reference/OpTable.h"
#include "reference/scalar/Moves.h"
#include "reference/scalar/Reductions.h"
#include "reference/tensor/Operands.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace lockstep {
namespace {

/// Refuses vectors of another rank, and elements of more than 64 bits.
Semantics flat(void (*semantics)(Decoder &)) {
  return [semantics](Decoder &decoder) {
    auto isFlat = [&](Type type) {
      auto vector = dyn_cast<VectorType>(type);
      return !vector ||
             (vector.getRank() == 1 && decoder.layout.sizeOf(vector.getElementType()) == 1);
    };
    if (!llvm::all_of(decoder.op->getOperandTypes(), isFlat) ||
        !llvm::all_of(decoder.op->getResultTypes(), isFlat))
      return decoder.unsupported("a vector of this type");
    semantics(decoder);
  };
}

void setMask(const Slot &mask, int64_t active) {
  for (size_t lane = 0; lane < mask.size; ++lane)
    mask.data[lane] = {int64_t(lane) < active};
}

void createMask(Decoder &decoder) {
  decoder.emit([count = decoder.operand(0).data, width = decoder.layout.indexWidth,
                result = decoder.result()](Machine &) {
    if (count->isPoison())
      std::fill_n(result.data, result.size, Element::poison());
    else
      setMask(result, signedOf(*count, width));
  });
}

void constantMask(Decoder &decoder) {
  setMask(decoder.result(), cast<vector::ConstantMaskOp>(decoder.op).getMaskDimSizes().front());
}

void broadcast(Decoder &decoder) {
  decoder.emit([source = decoder.operand(0), result = decoder.result()](Machine &) {
    for (size_t lane = 0; lane < result.size; ++lane)
      result.data[lane] = source.data[source.size == 1 ? 0 : lane];
  });
}

void toElements(Decoder &decoder) {
  decoder.emit([source = decoder.operand(0).data,
                results = decoder.slots(decoder.op->getResults())](Machine &) {
    for (auto [lane, result] : llvm::enumerate(results))
      *result.data = source[lane];
  });
}

/// `extract` and `insert`. A position out of range gives poison.
void moveLane(Decoder &decoder) {
  Operation *op = decoder.op;
  bool isInsert = isa<vector::InsertOp>(op);
  ArrayRef<int64_t> position = op->getAttrOfType<DenseI64ArrayAttr>("static_position");
  if (position.empty())
    return decoder.emitCopies(op->getOperand(0), op->getResults());
  const Element *given =
      ShapedType::isDynamic(position[0]) ? decoder.slot(op->getOperands().back()).data : nullptr;
  decoder.emit([=, fixed = Element{uint64_t(position[0])}, scalar = decoder.operand(0).data,
                vector = decoder.operand(isInsert), result = decoder.result()](Machine &) {
    const Element &lane = given ? *given : fixed;
    if (lane.isPoison() || lane.word >= vector.size) {
      std::fill_n(result.data, result.size, Element::poison());
    } else if (isInsert) {
      result.assign(vector);
      result.data[lane.word] = *scalar;
    } else {
      *result.data = vector.data[lane.word];
    }
  });
}

void shuffle(Decoder &decoder) {
  moves::shuffle(decoder, cast<vector::ShuffleOp>(decoder.op).getMask());
}

void reduction(Decoder &decoder) {
  auto op = cast<vector::ReductionOp>(decoder.op);
  decoder.rules.fastMath = FastMath::from(op.getFastmath());
  reductions::reduce(decoder, vector::stringifyCombiningKind(op.getKind()), op.getVector(),
                     op.getAcc());
}

/// A load, a store, a gather or a scatter. Only active lanes touch memory, and must be in bounds.
class Transfer {
public:
  struct Operands {
    Value base;
    ValueRange indices;
    /// What is stored, or what inactive lanes load.
    Value data;
    Value mask;
    Value offsets;
  };

  Transfer(Decoder &decoder, const Operands &operands)
      : isStore(decoder.op->getNumResults() == 0), memref(decoder.slot(operands.base).data),
        indices(decoder, operands.indices),
        lanes(isStore ? decoder.slot(operands.data) : decoder.result()) {
    auto type = dyn_cast<MemRefType>(operands.base.getType());
    if (!type || type.getRank() == 0 || isa<VectorType>(type.getElementType())) {
      decoder.unsupported("this kind of base");
      return;
    }
    passed = operands.data && !isStore ? decoder.slot(operands.data).data : nullptr;
    mask = operands.mask ? decoder.slot(operands.mask).data : nullptr;
    if (operands.offsets) {
      offsets = decoder.slot(operands.offsets).data;
      offsetWidth = decoder.layout.scalarOf(operands.offsets.getType()).width;
    }
    unsigned width = decoder.layout.scalarOf(type.getElementType()).width;
    isPacked = !offsets && lanes.size > 1 && (width < 8 || !llvm::isPowerOf2_32(width)) &&
               (!mask || isFull(operands.mask));
  }

  void operator()(Machine &machine) const {
    const BufferView *view = viewOf(machine, *memref);
    Dims start = indices.read(machine);
    if (isPacked)
      machine.undefined("a whole vector packs these elements, and a memref does not");
    for (size_t lane = 0; lane < lanes.size && !machine.hasStopped(); ++lane) {
      if (mask && mask[lane].isPoison())
        return machine.undefined("a mask is poison");
      if (mask && !mask[lane].word) {
        if (passed)
          lanes.data[lane] = passed[lane];
      } else if (Element *element = find(machine, *view, start, lane)) {
        *(isStore ? element : lanes.data + lane) = isStore ? lanes.data[lane] : *element;
      }
    }
  }

private:
  static bool isFull(Value mask) {
    if (auto spread = mask.getDefiningOp<vector::BroadcastOp>())
      return matchPattern(spread.getSource(), m_One());
    auto fixed = mask.getDefiningOp<vector::ConstantMaskOp>();
    return fixed ? fixed.isAllOnesMask() : matchPattern(mask, m_One());
  }

  /// Offsets count elements of memory, so those of a gather may lead into other rows.
  Element *find(Machine &machine, const BufferView &view, ArrayRef<int64_t> start,
                size_t lane) const {
    const Strided &layout = view.layout;
    int64_t distance = offsets ? signedOf(offsets[lane], offsetWidth) : int64_t(lane);
    auto column = uint64_t(start.back()) + distance;
    auto at = uint64_t(distance);
    bool isInside = true;
    for (auto [axis, index] : llvm::enumerate(start)) {
      at += uint64_t(index) * layout.strides[axis];
      isInside &= (axis + 1 == start.size() ? column : index) < uint64_t(layout.shape[axis]);
    }
    if (!isInside && offsets && layout.strides == Strided::dense(layout.shape).strides)
      isInside = at < countOf(layout.shape);
    if (offsets && offsets[lane].isPoison())
      machine.undefined("an index or a size is poison");
    else if (distance != 0 && layout.strides.back() != 1)
      machine.undefined("the elements of the memref are not contiguous");
    else if (!isInside)
      machine.undefined("an index is out of bounds");
    Shaped::checkAccess(machine, *view.buffer, isStore ? Shaped::Write : Shaped::Read);
    return machine.hasStopped() ? nullptr : &view.buffer->elements[layout.offset + at];
  }

  bool isStore;
  const Element *memref;
  Indices indices;
  Slot lanes;
  const Element *passed = nullptr;
  const Element *mask = nullptr;
  const Element *offsets = nullptr;
  unsigned offsetWidth = 0;
  bool isPacked = false;
};

void transfer(Decoder &decoder) {
  using namespace vector;
  using Operands = Transfer::Operands;
  decoder.emit(Transfer(
      decoder, llvm::TypeSwitch<Operation *, Operands>(decoder.op)
                   .Case([](LoadOp op) { return Operands{op.getBase(), op.getIndices()}; })
                   .Case([](StoreOp op) {
                     return Operands{op.getBase(), op.getIndices(), op.getValueToStore()};
                   })
                   .Case([](MaskedLoadOp op) {
                     return Operands{op.getBase(), op.getIndices(), op.getPassThru(), op.getMask()};
                   })
                   .Case([](MaskedStoreOp op) {
                     return Operands{op.getBase(), op.getIndices(), op.getValueToStore(),
                                     op.getMask()};
                   })
                   .Case([](GatherOp op) {
                     return Operands{op.getBase(), op.getOffsets(), op.getPassThru(), op.getMask(),
                                     op.getIndices()};
                   })
                   .Case([](ScatterOp op) {
                     return Operands{op.getBase(), op.getOffsets(), op.getValueToStore(),
                                     op.getMask(), op.getIndices()};
                   })));
}

} // namespace

void defineVector(OpTable &table) {
  table.define("vector.", nullptr,
               {
                   {"create_mask", flat(createMask)},
                   {"constant_mask", flat(constantMask)},
                   {"broadcast", flat(broadcast)},
                   {"step", flat(moves::step)},
                   {"from_elements", moves::concatenate},
                   {"to_elements", flat(toElements)},
                   {"extract", flat(moveLane)},
                   {"insert", flat(moveLane)},
                   {"shuffle", flat(shuffle)},
                   {"reduction", flat(reduction)},
                   {"load", flat(transfer)},
                   {"store", flat(transfer)},
                   {"maskedload", flat(transfer)},
                   {"maskedstore", flat(transfer)},
                   {"gather", flat(transfer)},
                   {"scatter", flat(transfer)},
               });
}

} // namespace lockstep
