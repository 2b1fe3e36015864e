// The ops that treat a sparse tensor as a whole value.
#include "reference/OpTable.h"
#include "reference/sparse/Operands.h"

#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"

using namespace mlir;
using namespace lockstep::sparse;

namespace lockstep {
namespace {

AnyTensor sourceOf(Decoder &decoder) { return {decoder, decoder.op->getOperand(0)}; }
AnyTensor resultOf(Decoder &decoder) { return {decoder, decoder.op->getResult(0)}; }

/// `tensor.empty`, and `alloc_tensor`, which may copy.
void empty(Decoder &decoder) {
  Operation *op = decoder.op;
  auto type = cast<RankedTensorType>(op->getResult(0).getType());
  if (op->getNumOperands() > 0 && op->getOperand(0).getType() == type)
    return decoder.emitCopies(op->getOperand(0), op->getResults());
  decoder.emit([shape = Indices(decoder, type.getShape(), op->getOperands()),
                result = resultOf(decoder)](Machine &machine) {
    Entries none = {result.format->levels.size()};
    result.setStored(machine, shape.read(machine), none,
                     {.inserted = std::make_shared<Entries>(none)});
  });
}

/// Data that breaks a level's properties has no meaning.
void assemble(Decoder &decoder) {
  decoder.emit([operands = decoder.slots(decoder.op->getOperands()),
                result = resultOf(decoder)](Machine &machine) {
    const Format &format = *result.format;
    SmallVector<ArrayRef<Element>> arrays;
    for (const Slot &operand : operands)
      arrays.emplace_back((*operand.tensor)->elements);
    std::optional<Storage> storage = readArrays(format, format.type.getShape(), arrays);
    Entries entries = storage ? storage->unpack(format) : Entries();
    if (!storage || (format.isOrdered ? !entries.isSorted() : entries.sort().has_value()))
      return machine.undefined("the arrays do not fit the encoding");
    result.setContents(machine, format.type.getShape(),
                       {std::make_shared<Storage>(std::move(*storage))});
  });
}

/// Each array goes to the front of its output, and a second group of results has their lengths.
void disassemble(Decoder &decoder) {
  Operation *op = decoder.op;
  size_t count = op->getNumOperands() - 1;
  SmallVector<Update> outputs;
  for (size_t index = 0; index < count; ++index)
    outputs.emplace_back(decoder, op->getOperand(index + 1), index);
  decoder.emit([outputs, source = sourceOf(decoder), isOpen = !decoder.environment.oneExecution,
                lengths = decoder.slots(op->getResults().drop_front(count))](Machine &machine) {
    const Storage &storage = source.storage(machine);
    if (isOpen && (!source.contents().isExact || source.format->endsLoose()))
      return machine.stop(Status::Unsupported, "the compiler may choose how a tensor is stored");
    for (auto [index, output] : llvm::enumerate(outputs)) {
      const Shaped &target = output.start();
      bool isValues = index == storage.arrays.size();
      size_t length = isValues ? storage.values.size() : storage.arrays[index].size();
      if (length > target.tensor().elements.size())
        return machine.undefined("an output is too short");
      Element *to = target.view(machine).data;
      std::fill_n(to, target.tensor().elements.size(), Element::poison());
      for (size_t at = 0; at < length; ++at)
        to[at] = isValues ? storage.values[at] : Element{uint64_t(storage.arrays[index][at])};
      const Slot &counter = lengths[index];
      *(counter.tensor ? counter.renew({}, 1).elements.data() : counter.data) = {length};
    }
  });
}

/// A compiler may have a kernel write the sparse tensor at once, and then stores other zeros.
void convert(Decoder &decoder) {
  Value operand = decoder.op->getOperand(0);
  if (decoder.operandScalar(0).type != decoder.resultScalar().type)
    return decoder.unsupported("a change of element type");
  bool isComputed =
      operand.getDefiningOp() && isa<DestinationStyleOpInterface>(operand.getDefiningOp());
  decoder.emit([source = sourceOf(decoder), result = resultOf(decoder), isComputed,
                &environment = decoder.environment](Machine &machine) {
    const Tensor &tensor = source.tensor();
    if (!source.format && !result.format)
      return result.slot.assign(source.slot);
    if (source.format && result.format &&
        source.format->type.getEncoding() == result.format->type.getEncoding())
      return result.setContents(machine, tensor.shape, source.contents());
    Entries entries = source.entries(machine);
    bool isExact = source.format ? source.contents().isExact
                                 : !isComputed && llvm::none_of(entries.values, [&](auto &value) {
                                     return mayBeZero(value, source.scalar);
                                   });
    if (!source.format && isComputed && !environment.oneExecution) {
      entries = {tensor.shape.size()};
      for (Dims at(entries.rank); Element value : tensor.elements) {
        entries.append(at, isZero(value, source.scalar) ? absentValue(source.scalar, environment)
                                                        : value);
        advance(at, tensor.shape);
      }
    }
    result.setEntries(machine, tensor.shape, entries, isExact || environment.oneExecution,
                      isExact ? Element() : absentValue(source.scalar, environment));
  });
}

/// The same storage under another map.
void reinterpretMap(Decoder &decoder) {
  decoder.emit([source = sourceOf(decoder), result = resultOf(decoder)](Machine &machine) {
    Dims shape(result.format->type.getRank(), 1);
    for (auto [level, size] :
         llvm::zip(result.format->levels, source.contents().storage->levelSizes))
      shape[level.dimension] *= size;
    result.setContents(machine, shape, source.contents());
  });
}

void reorder(Decoder &decoder) {
  decoder.emit([source = sourceOf(decoder), result = resultOf(decoder)](Machine &machine) {
    result.setEntries(machine, source.tensor().shape, source.entries(machine),
                      source.contents().isExact);
  });
}

/// Whether the zeros of a dense operand are stored is left open, and so is their sign.
void concatenate(Decoder &decoder) {
  SmallVector<AnyTensor, 2> parts;
  for (Value operand : decoder.op->getOperands())
    parts.emplace_back(decoder, operand);
  decoder.emit([parts, axis = cast<sparse_tensor::ConcatenateOp>(decoder.op).getDimension(),
                absent = absentValue(decoder.resultScalar(), decoder.environment),
                result = resultOf(decoder)](Machine &machine) {
    Dims shape(ArrayRef(parts.front().tensor().shape));
    Entries all = {shape.size()};
    int64_t start = 0;
    for (const AnyTensor &part : parts) {
      shape[axis] = part.tensor().shape[axis];
      if (shape != part.tensor().shape)
        return machine.undefined("the operands' shapes differ");
      Entries entries = part.entries(machine);
      for (size_t entry = 0; entry < entries.size(); ++entry) {
        entries.coordinates[entry * entries.rank + axis] += start;
        all.append(entries.at(entry), entries.values[entry]);
      }
      start += shape[axis];
    }
    shape[axis] = start;
    result.setEntries(machine, shape, all, /*isExact=*/false, absent);
  });
}

/// Visits the stored entries in the order of storage, and every element of a dense tensor.
void forEach(Decoder &decoder) {
  auto op = cast<sparse_tensor::ForeachOp>(decoder.op);
  if (op.getOrder())
    return decoder.unsupported("an order");
  size_t rank = op.getTensor().getType().getRank();
  ValueRange carried = op.getBody()->getArguments().drop_front(rank + 1);
  decoder.emitCopies(op.getInitArgs(), carried);
  Body body = decoder.decodeAside([&] {
    decoder.decodeRegion(op.getRegion(), [&](Operation *yield) {
      decoder.emitCopies(yield->getOperands(), carried);
    });
  });
  decoder.emit([body, source = sourceOf(decoder), isOpen = !decoder.environment.oneExecution,
                arguments = decoder.slots(op.getBody()->getArguments())](Machine &machine) {
    if (isOpen && source.format && !source.contents().isExact)
      return machine.stop(Status::Unsupported, "the compiler may choose how a tensor is stored");
    const Tensor &tensor = source.tensor();
    Entries entries = source.format ? source.entries(machine) : Entries{tensor.shape.size()};
    for (Dims at(entries.rank); const Element &value : tensor.elements) {
      entries.append(at, value);
      advance(at, tensor.shape);
    }
    for (size_t entry = 0; entry < entries.size() && !machine.hasStopped(); ++entry) {
      for (auto [argument, at] : llvm::zip(arguments, entries.at(entry)))
        *argument.data = {uint64_t(at)};
      *arguments[entries.rank].data = entries.values[entry];
      body.run(machine);
    }
  });
  decoder.emitCopies(carried, op.getResults());
}

void numberOfEntries(Decoder &decoder) {
  decoder.emit([source = sourceOf(decoder), isOpen = !decoder.environment.oneExecution,
                result = decoder.result().data](Machine &machine) {
    *result = isOpen && (!source.contents().isExact || source.format->endsLoose())
                  ? Element::poison()
                  : Element{source.storage(machine).values.size()};
  });
}

void levelSize(Decoder &decoder) {
  decoder.emit([source = sourceOf(decoder), level = Indices(decoder, decoder.op->getOperand(1)),
                result = decoder.result().data](Machine &machine) {
    ArrayRef<int64_t> sizes = source.contents().storage->levelSizes;
    auto at = uint64_t(level.read(machine)[0]);
    if (at >= sizes.size())
      return machine.undefined("there is no such level");
    *result = {uint64_t(sizes[at])};
  });
}

void translateCoordinates(Decoder &decoder) {
  auto op = cast<sparse_tensor::CrdTranslateOp>(decoder.op);
  Dims shape(op.getEncoder().getDimRank(), ShapedType::kDynamic);
  std::optional<Format> format =
      Format::of(RankedTensorType::get(shape, IndexType::get(op.getContext()), op.getEncoder()));
  if (!format)
    return decoder.unsupported("this encoding");
  decoder.emit([format, from = Indices(decoder, op.getInCrds()),
                isDown = op.getDirection() == sparse_tensor::CrdTransDirectionKind::dim2lvl,
                results = decoder.slots(op.getResults())](Machine &machine) {
    Dims to(results.size());
    std::invoke(isDown ? &Format::toLevels : &Format::toDimensions, *format,
                from.read(machine).data(), to.data());
    for (auto [result, at] : llvm::zip(results, to))
      *result.data = {uint64_t(at)};
  });
}

} // namespace

void defineSparseTensor(OpTable &table) {
  table.define("sparse_tensor.", nullptr,
               {
                   {"assemble", assemble},
                   {"disassemble", disassemble},
                   {"convert", convert},
                   {"reinterpret_map", reinterpretMap},
                   {"reorder_coo", reorder},
                   {"concatenate", concatenate},
                   {"foreach", forEach},
                   {"yield", nullptr},
                   {"number_of_entries", numberOfEntries},
                   {"lvl", levelSize},
                   {"crd_translate", translateCoordinates},
               });
  table.defineOnSparse({
      {"tensor.empty", empty},
      {"bufferization.alloc_tensor", empty},
      {"tensor.cast", convert},
      {"tensor.dim", decodeDim},
      {"tensor.rank", decodeRank},
      {"bufferization.dealloc_tensor", [](Decoder &) {}},
  });
}

} // namespace lockstep
