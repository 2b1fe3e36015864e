// The part of `Flattener` for memrefs, which are views whose words do change, and for vectors,
// which become one scalar a lane.
#include "backends/vulkan/Flattener.h"
#include "reference/Values.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace lockstep {

Value Flattener::addressOf(Value memref, ValueRange indices) {
  return memory.addressOf(slice(tensors.lookup(memref), getAsOpFoldResult(indices)));
}

void Flattener::fill(const WordView &view, Value element) {
  memory.forEach(view.sizes, view, [&](ArrayRef<Value> at) { memory.store(at[0], element); });
}

bool Flattener::translateBuffer(Operation *op) {
  WordView first = op->getNumOperands() ? tensors.lookup(op->getOperand(0)) : WordView();
  auto give = [&](WordView view) { tensors[op->getResult(0)] = std::move(view); };
  auto constant = [&](int64_t number) -> Held {
    return {arith::ConstantIndexOp::create(builder, number)};
  };
  bool isKnown = true;
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](bufferization::ToBufferOp) {
        bool isOnlyRead = llvm::all_of(
            op->getUsers(),
            llvm::IsaPred<memref::LoadOp, vector::LoadOp, vector::MaskedLoadOp, vector::GatherOp>);
        give(isOnlyRead && first.isDense() ? first : memory.clone(first));
      })
      .Case<bufferization::ToTensorOp, memref::CastOp>([&](auto) { give(first); })
      .Case<memref::AllocOp, memref::AllocaOp>(
          [&](auto made) { give(memory.allocate(shapeOf(made.getMixedSizes()))); })
      .Case([](memref::DeallocOp) {})
      .Case([&](memref::LoadOp load) {
        scalars.map(load.getResult(),
                    memory.load(addressOf(load.getMemRef(), load.getIndices()), load.getType()));
      })
      .Case([&](memref::StoreOp store) {
        memory.store(addressOf(store.getMemRef(), store.getIndices()),
                     scalars.lookup(store.getValue()));
      })
      .Case([&](linalg::FillOp filling) {
        isKnown = filling.value().getType() == getElementTypeOrSelf(filling.output());
        fill(tensors.lookup(filling.output()), scalars.lookup(filling.value()));
      })
      .Case([&](memref::DimOp dim) {
        uint64_t axis = knownValue(dim.getIndex()).value_or(-1);
        isKnown = axis < first.sizes.size();
        if (isKnown)
          define(dim->getResults(), constant(first.sizes[axis]));
      })
      // The base buffer starts where the view does, since MLIR folds an offset of 0 from the type.
      .Case([&](memref::ExtractStridedMetadataOp) {
        Helds parts = {{.view = {first.base, first.offset}}, constant(0)};
        for (int64_t number : llvm::concat<int64_t>(first.sizes, first.strides))
          parts.push_back(constant(number));
        define(op->getResults(), parts);
      })
      .Case([&](memref::ReinterpretCastOp cast) {
        isKnown = cast.getSource().getDefiningOp<memref::ExtractStridedMetadataOp>() != nullptr;
        give({first.base, first.offset + shapeOf(cast.getMixedOffsets())[0],
              shapeOf(cast.getMixedSizes()), shapeOf(cast.getMixedStrides())});
      })
      .Default([&](Operation *) { isKnown = false; });
  return isKnown;
}

/// An inactive lane goes to a spare word, which spares a branch.
void Flattener::transfer(Operation *op, Value memref, ValueRange indices, Value data, Value mask,
                         Value offsets) {
  bool isStore = op->getNumResults() == 0;
  auto type = cast<VectorType>(isStore ? data.getType() : op->getResult(0).getType());
  auto laneOf = [&](Value vector, int64_t lane) {
    return composites.lookup(vector).parts[lane].value;
  };
  Value start = addressOf(memref, indices);
  Value spare = memory.addressOf(memory.allocate({}));
  int64_t stride = tensors.lookup(memref).strides.back();
  Held result;
  for (int64_t lane = 0; lane < type.getNumElements(); ++lane) {
    Value address = offsets
                        ? builder.add(start, builder.scale(offsetOf(laneOf(offsets, lane)), stride))
                        : builder.add(start, lane * stride);
    if (mask)
      address = arith::SelectOp::create(builder, laneOf(mask, lane), address, spare);
    if (isStore) {
      memory.store(address, laneOf(data, lane));
      continue;
    }
    Value loaded = memory.load(address, type.getElementType());
    result.parts.push_back(
        {mask ? arith::SelectOp::create(builder, laneOf(mask, lane), loaded, laneOf(data, lane))
              : loaded});
  }
  define(op->getResults(), result);
}

/// The sparsifier widens coordinates to 64 bits on their way to an address, which has 32 here.
Value Flattener::offsetOf(Value integer) {
  if (auto widened = integer.getDefiningOp<arith::ExtUIOp>();
      widened && fitsWord(widened.getIn().getType()))
    return memory.toWord(widened.getIn());
  if (!integer.getType().isIndex())
    integer = arith::IndexCastOp::create(builder, builder.getIndexType(), integer);
  return memory.toWord(integer);
}

Value Flattener::cloneScalar(Operation *op, IRMapping &mapping) {
  if (isa<arith::IndexCastOp>(op) && getElementTypeOrSelf(op->getResult(0)).isIndex())
    return memory.fromWord(offsetOf(mapping.lookup(op->getOperand(0))), builder.getIndexType());
  Value result = builder.clone(*op, mapping)->getResult(0);
  result.setType(getElementTypeOrSelf(result));
  return result;
}

bool Flattener::translateVector(Operation *op) {
  using namespace vector;
  Helds operands = heldFor(op->getOperands());
  auto laneOf = [&](size_t operand, size_t lane) {
    const Held &held = operands[operand];
    return held.value ? held.value : held.parts[lane % held.parts.size()].value;
  };
  auto give = [&](function_ref<Value(int64_t)> lane) {
    Held result;
    for (int64_t at = 0; at < cast<VectorType>(op->getResult(0).getType()).getNumElements(); ++at)
      result.parts.push_back({lane(at)});
    define(op->getResults(), result);
    return true;
  };
  auto number = [&](int64_t lane) -> Value {
    return arith::ConstantIndexOp::create(builder, lane);
  };
  auto move = [&](auto each, Value data, Value mask, ValueRange indices, Value offsets = {}) {
    transfer(op, each.getBase(), indices, data, mask, offsets);
    return true;
  };
  auto positionOf = [&](auto each) -> uint64_t {
    return each.getNumIndices() == 1 ? knownValue(each.getMixedPosition()[0]).value_or(-1) : -1;
  };
  return llvm::TypeSwitch<Operation *, bool>(op)
      .Case([&](arith::ConstantOp constant) {
        auto values = dyn_cast<DenseElementsAttr>(constant.getValue());
        return values && give([&](int64_t lane) {
                 return arith::ConstantOp::create(builder, values.getValues<TypedAttr>()[lane]);
               });
      })
      .Case([&](BroadcastOp) { return give([&](int64_t lane) { return laneOf(0, lane); }); })
      .Case([&](FromElementsOp) { return give([&](int64_t lane) { return laneOf(lane, 0); }); })
      .Case([&](StepOp) { return give(number); })
      .Case([&](CreateMaskOp) {
        return give([&](int64_t lane) {
          return arith::CmpIOp::create(builder, arith::CmpIPredicate::slt, number(lane),
                                       laneOf(0, 0));
        });
      })
      .Case([&](ConstantMaskOp mask) {
        return give([&](int64_t lane) {
          return arith::ConstantIntOp::create(builder, lane < mask.getMaskDimSizes()[0], 1);
        });
      })
      .Case([&](InsertOp insert) {
        uint64_t at = positionOf(insert);
        return at < operands[1].parts.size() &&
               give([&](uint64_t lane) { return laneOf(lane != at, lane); });
      })
      .Case([&](ExtractOp extract) {
        uint64_t at = positionOf(extract);
        scalars.map(extract.getResult(), laneOf(0, at));
        return at < operands[0].parts.size();
      })
      .Case([&](ReductionOp reduction) {
        Value total = reduction.getAcc() ? laneOf(1, 0) : Value();
        for (const Held &lane : operands[0].parts)
          total = total ? makeArithReduction(builder, op->getLoc(), reduction.getKind(), total,
                                             lane.value)
                        : lane.value;
        scalars.map(reduction.getResult(), total);
        return true;
      })
      .Case([&](LoadOp each) { return move(each, {}, {}, each.getIndices()); })
      .Case([&](StoreOp each) { return move(each, each.getValueToStore(), {}, each.getIndices()); })
      .Case([&](MaskedLoadOp each) {
        return move(each, each.getPassThru(), each.getMask(), each.getIndices());
      })
      .Case([&](MaskedStoreOp each) {
        return move(each, each.getValueToStore(), each.getMask(), each.getIndices());
      })
      .Case([&](GatherOp each) {
        return move(each, each.getPassThru(), each.getMask(), each.getOffsets(), each.getIndices());
      })
      .Case([&](ScatterOp each) {
        return move(each, each.getValueToStore(), each.getMask(), each.getOffsets(),
                    each.getIndices());
      })
      .Default([&](Operation *) {
        return op->hasTrait<OpTrait::Elementwise>() && op->getNumResults() == 1 &&
               give([&](int64_t lane) {
                 IRMapping mapping;
                 for (auto [index, operand] : llvm::enumerate(op->getOperands()))
                   mapping.map(operand, laneOf(index, lane));
                 return cloneScalar(op, mapping);
               });
      });
}

bool Flattener::translateLoopOp(Operation *op) {
  bool hasVectors = false;
  bool hasBuffers = false;
  bool hasSparse = false;
  for (Type type : llvm::concat<Type>(op->getOperandTypes(), op->getResultTypes())) {
    auto vector = dyn_cast<VectorType>(type);
    hasVectors |= vector != nullptr;
    hasBuffers |= isa<BaseMemRefType>(type);
    hasSparse |= sparse::isSparse(type);
    if (vector ? vector.getRank() != 1 || vector.isScalable()
               : isa<BaseMemRefType>(type) && !fitsWord(getElementTypeOrSelf(type)))
      decline("a shader cannot hold " + toText(type));
  }
  if (!hasVectors && !hasBuffers && !hasSparse) {
    if (!isa<arith::IndexCastOp>(op) || !op->getResult(0).getType().isIndex())
      return false;
    scalars.map(op->getResult(0), cloneScalar(op, scalars));
  } else if (reason.empty() && !(hasSparse    ? translateSparse(op)
                                 : hasVectors ? translateVector(op)
                                              : translateBuffer(op))) {
    decline("'" + op->getName().getStringRef() + "' cannot be finished to SPIR-V");
  }
  return true;
}

} // namespace lockstep
