#include "reference/sparse/Buffers.h"

#include "reference/tensor/Operands.h"

#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensorStorageLayout.h"

using namespace mlir;
using namespace mlir::sparse_tensor;

namespace lockstep {
namespace {

void initialize(Decoder &decoder) {
  if (decoder.op->getNumOperands() > 0)
    return decoder.unsupported("a slice");
  std::fill_n(decoder.result().data, decoder.result().size, Element());
}

/// A specifier holds the size of each level, and then that of each array.
template <typename Op>
size_t fieldOf(Decoder &decoder, Op op) {
  SparseTensorEncodingAttr encoding = op.getSpecifier().getType().getEncoding();
  StorageSpecifierKind kind = op.getSpecifierKind();
  if (encoding.isSlice())
    decoder.unsupported("a slice");
  if (encoding.isSlice() || kind == StorageSpecifierKind::LvlSize)
    return op.getLevel().value_or(0);
  return encoding.getLvlRank() +
         StorageLayout(encoding).getMemRefFieldIndex(toFieldKind(kind), op.getLevel());
}

void get(Decoder &decoder) {
  decoder.emit(
      [field = decoder.operand(0).data + fieldOf(decoder, cast<GetStorageSpecifierOp>(decoder.op)),
       result = decoder.result().data](Machine &) { *result = *field; });
}

void set(Decoder &decoder) {
  decoder.emit([field = fieldOf(decoder, cast<SetStorageSpecifierOp>(decoder.op)),
                from = decoder.operand(0), value = decoder.operand(1).data,
                result = decoder.result()](Machine &) {
    result.assign(from);
    result.data[field] = *value;
  });
}

/// A new buffer of `size` elements that starts with those of `source`.
Element reallocate(Machine &machine, const Shaped &source, int64_t size) {
  ElementView old = source.view(machine);
  if (size < 0)
    machine.undefined("a size is negative");
  if (machine.hasStopped())
    return Element::poison();
  return machine.allocateBuffer(
      size, ArrayRef(old.data + old.layout.offset, std::min(size, old.layout.shape[0])),
      Buffer::Heap);
}

void reallocOp(Decoder &decoder) {
  Operation *op = decoder.op;
  decoder.emit([source = Shaped(decoder, op->getOperand(0)),
                size = Indices(decoder, cast<MemRefType>(op->getResult(0).getType()).getShape(),
                               op->getOperands().drop_front()),
                result = decoder.result().data](Machine &machine) {
    *result = reallocate(machine, source, size.read(machine)[0]);
  });
}

void pushBack(Decoder &decoder) {
  auto op = cast<PushBackOp>(decoder.op);
  decoder.emit(
      [source = Shaped(decoder, op.getInBuffer()), used = Indices(decoder, op.getCurSize()),
       times = op.getN() ? Indices(decoder, op.getN()) : Indices(decoder, 1, {}),
       value = decoder.slot(op.getValue()).data, grown = Shaped(decoder, op.getOutBuffer()),
       size = decoder.result(1).data](Machine &machine) {
        int64_t start = used.read(machine)[0];
        auto end = int64_t(uint64_t(start) + times.read(machine)[0]);
        Dims room = source.view(machine).layout.shape;
        if (machine.hasStopped())
          return;
        *grown.slot.data = end <= room[0] ? *source.slot.data
                                          : reallocate(machine, source, std::max(end, 2 * room[0]));
        for (int64_t at = start; at < end && !machine.hasStopped(); ++at)
          if (Element *element = grown.at(machine, at, Shaped::Write))
            *element = *value;
        *size = {uint64_t(end)};
      });
}

} // namespace

void sparse::defineBuffers(OpTable &table) {
  table.define("", nullptr,
               {
                   {"sparse_tensor.storage_specifier.init", initialize},
                   {"sparse_tensor.storage_specifier.get", get},
                   {"sparse_tensor.storage_specifier.set", set},
                   {"sparse_tensor.push_back", pushBack},
                   {"memref.realloc", reallocOp},
               });
}

} // namespace lockstep
