// The ops with which sparsified loops read a sparse tensor's arrays, and insert into a new one.
#include "reference/sparse/Buffers.h"
#include "reference/sparse/Operands.h"

#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"

using namespace mlir;
using namespace lockstep::sparse;

namespace lockstep {
namespace {

/// The values, which come after the other arrays, can be written in place until the next `load`.
Element memrefOf(Machine &machine, const Storage &storage, size_t array) {
  storage.memrefs.resize(storage.arrays.size() + 1, Element::poison());
  Element &memref = storage.memrefs[array];
  if (!memref.isPoison())
    return memref;
  if (array == storage.arrays.size())
    return memref = machine.allocateBuffer(int64_t(storage.values.size()), storage.values,
                                           Buffer::Fixed);
  memref = machine.allocateBuffer(int64_t(storage.arrays[array].size()), {}, Buffer::Constant);
  if (const BufferView *view = machine.buffers.find(memref))
    llvm::transform(storage.arrays[array], view->buffer->elements.begin(),
                    [](int64_t number) { return Element{uint64_t(number)}; });
  return memref;
}

/// Views every `stride`th entry of an array, from `offset`.
void viewArray(Decoder &decoder, const AnyTensor &source, size_t array, int64_t stride = 1,
               int64_t offset = 0) {
  decoder.emit([=, isOpen = !decoder.environment.oneExecution,
                result = decoder.result().data](Machine &machine) {
    if (isOpen && !source.contents().isExact)
      return machine.stop(Status::Unsupported, "the compiler may choose how a tensor is stored");
    *result = memrefOf(machine, source.storage(machine), array);
    if (const BufferView *view = machine.buffers.find(*result); view && stride > 1)
      *result =
          machine.buffers.add({view->buffer, {{view->layout.shape[0] / stride}, {stride}, offset}});
  });
}

void arrayOf(Decoder &decoder) {
  Operation *op = decoder.op;
  AnyTensor source(decoder, op->getOperand(0));
  const Format &format = *source.format;
  if (isa<sparse_tensor::ToValuesOp>(op))
    return viewArray(decoder, source, format.arrays.size());
  auto number = op->getAttrOfType<IntegerAttr>("level");
  const Level &level = number ? format.levels[number.getInt()] : format.levels.back();
  bool isPositions = isa<sparse_tensor::ToPositionsOp>(op);
  if (isPositions ? !level.hasPositions() : level.kind == Level::Dense)
    return decoder.illegal("the level has no such array");
  if (isPositions || !number)
    return viewArray(decoder, source, isPositions ? level.positions : level.coordinates);
  viewArray(decoder, source, level.coordinates, level.stride, level.offset);
}

/// Adds entries to one tensor's insertions, and defines another.
class Inserter {
public:
  Inserter(Machine &machine, const AnyTensor &target)
      : machine(machine), shape(ArrayRef(target.tensor().shape)), contents(target.contents()) {
    if (!contents.inserted) {
      machine.stop(Status::Unsupported, "an insertion into a sparse tensor that was not empty");
    } else if (contents.inserted->size() != contents.insertions) {
      contents.inserted = std::make_shared<Entries>(*contents.inserted);
      contents.inserted->values.resize(contents.insertions);
      contents.inserted->coordinates.resize(contents.insertions * contents.inserted->rank);
    }
  }

  void add(ArrayRef<int64_t> inLevels, const Element &value) {
    for (auto [at, size] : llvm::zip(inLevels, contents.storage->levelSizes))
      if (uint64_t(at) >= uint64_t(size))
        machine.undefined("an index is out of bounds");
    if (machine.hasStopped())
      return;
    contents.inserted->append(inLevels, value);
    ++contents.insertions;
  }

  void define(const AnyTensor &result) { result.setContents(machine, shape, std::move(contents)); }

private:
  Machine &machine;
  Dims shape;
  Contents contents;
};

void insert(Decoder &decoder) {
  Operation *op = decoder.op;
  decoder.emit([value = decoder.operand(0).data, target = AnyTensor(decoder, op->getOperand(1)),
                indices = Indices(decoder, op->getOperands().drop_front(2)),
                result = AnyTensor(decoder, op->getResult(0))](Machine &machine) {
    Dims at(target.format->levels.size());
    target.format->toLevels(indices.read(machine).data(), at.data());
    Inserter inserter(machine, target);
    inserter.add(at, *value);
    inserter.define(result);
  });
}

/// Insertions must come in the order of storage, except into dense or unordered levels.
void load(Decoder &decoder) {
  Operation *op = decoder.op;
  decoder.emit([source = AnyTensor(decoder, op->getOperand(0)),
                result = AnyTensor(decoder, op->getResult(0))](Machine &machine) {
    const Format &format = *source.format;
    Dims shape(ArrayRef(source.tensor().shape));
    Contents contents = source.contents();
    if (contents.insertions > 0) {
      Entries entries = *contents.inserted;
      entries.values.resize(contents.insertions);
      entries.coordinates.resize(contents.insertions * entries.rank);
      if (format.isOrdered && !format.isAllDense() && !entries.isSorted())
        return machine.undefined("the insertions are out of order");
      entries.sort();
      return result.setStored(machine, shape, entries, {});
    }
    const Storage &old = *contents.storage;
    if (!old.memrefs.empty() && !old.memrefs.back().isPoison()) {
      Element written = std::exchange(old.memrefs.back(), Element::poison());
      contents = {.storage = std::make_shared<Storage>(Storage{
                      old.levelSizes, old.arrays, machine.buffers.find(written)->buffer->elements}),
                  .isExact = contents.isExact};
    }
    result.setContents(machine, shape, std::move(contents));
  });
}

/// A workspace for the last level. `compress` leaves it clear, so each op keeps one for the run.
void expand(Decoder &decoder) {
  decoder.emit([op = decoder.op, source = AnyTensor(decoder, decoder.op->getOperand(0)),
                results = decoder.slots(decoder.op->getResults())](Machine &machine) {
    int64_t size = source.contents().storage->levelSizes.back();
    Element made = {uint64_t(size)};
    auto [known, isNew] = machine.globals.try_emplace(op, made);
    if (isNew || std::exchange(known->second, made).word != made.word)
      for (size_t index = 0; index < 3; ++index) {
        *results[index].data = machine.allocateBuffer(size, {}, Buffer::Fixed);
        if (const BufferView *view = machine.buffers.find(*results[index].data); view && index < 2)
          llvm::fill(view->buffer->elements, Element());
      }
    *results[3].data = {};
  });
}

void compress(Decoder &decoder) {
  auto op = cast<sparse_tensor::CompressOp>(decoder.op);
  decoder.emit([values = Shaped(decoder, op.getValues()), filled = Shaped(decoder, op.getFilled()),
                added = Shaped(decoder, op.getAdded()), count = Indices(decoder, op.getCount()),
                outer = Indices(decoder, op.getLvlCoords()),
                target = AnyTensor(decoder, op.getTensor()),
                result = AnyTensor(decoder, op.getResult())](Machine &machine) {
    Dims inner;
    for (int64_t index = 0, end = count.read(machine)[0]; index < end; ++index) {
      const Element *coordinate = added.at(machine, index);
      if (!coordinate || coordinate->isPoison())
        return machine.undefined("an index or a size is poison");
      inner.push_back(int64_t(coordinate->word));
    }
    llvm::sort(inner);
    Inserter inserter(machine, target);
    Dims at = outer.read(machine);
    at.emplace_back();
    for (int64_t coordinate : inner) {
      Element *value = values.at(machine, coordinate, Shaped::Write);
      Element *isFilled = filled.at(machine, coordinate, Shaped::Write);
      if (machine.hasStopped())
        return;
      at.back() = coordinate;
      inserter.add(at, std::exchange(*value, {}));
      *isFilled = {};
    }
    inserter.define(result);
  });
}

} // namespace

void defineSparseStorage(OpTable &table) {
  table.define("sparse_tensor.", nullptr,
               {
                   {"positions", arrayOf},
                   {"coordinates", arrayOf},
                   {"coordinates_buffer", arrayOf},
                   {"values", arrayOf},
                   {"load", load},
                   {"expand", expand},
                   {"compress", compress},
               });
  table.defineOnSparse({{"tensor.insert", insert}});
  defineBuffers(table);
}

} // namespace lockstep
