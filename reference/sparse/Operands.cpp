#include "reference/sparse/Operands.h"

#include "reference/FloatSet.h"

using namespace mlir;

namespace lockstep::sparse {

bool isHeld(const Layout &layout, Type type) {
  Type element = isSparse(type) ? cast<RankedTensorType>(type).getElementType() : nullptr;
  return element && element.isIntOrIndexOrFloat() && layout.supports(element) &&
         layout.sizeOf(element) == 1 && Format::of(type);
}

Element absentValue(const Scalar &scalar, const Environment &environment) {
  return scalar.format && !environment.oneExecution ? FloatSet{-0.0, 0.0}.store() : Element();
}

AnyTensor::AnyTensor(Decoder &decoder, Value value)
    : slot(Shaped(decoder, value).slot), scalar(decoder.layout.scalarOf(value.getType())),
      format(Format::of(value.getType())) {
  if (slot.tensor)
    declared = cast<RankedTensorType>(value.getType()).getShape();
}

const Storage &AnyTensor::storage(Machine &machine) const {
  if (contents().insertions > 0)
    machine.undefined("a sparse tensor is read before its insertions are loaded");
  return *contents().storage;
}

Entries AnyTensor::entries(Machine &machine) const {
  return format ? storage(machine).unpack(*format).inDimensions(*format)
                : nonzerosOf(tensor().shape, tensor().elements, scalar);
}

void AnyTensor::setEntries(Machine &machine, ArrayRef<int64_t> shape, const Entries &entries,
                           bool isExact, const Element &absent) const {
  if (format) {
    Entries stored = entries.inLevels(*format);
    stored.sort();
    return setStored(machine, shape, stored, {.isExact = isExact});
  }
  if (!fitsShape(shape, declared))
    return machine.undefined("a tensor's shape does not fit its type");
  if (countOf(shape) > maxValueElements)
    return machine.stop(Status::Unsupported, "a tensor exceeds the reference's memory limit");
  std::vector<Element> &elements = slot.renew(shape, countOf(shape)).elements;
  llvm::fill(elements, absent);
  entries.scatter(shape, elements);
}

void AnyTensor::setStored(Machine &machine, ArrayRef<int64_t> shape, const Entries &entries,
                          Contents contents) const {
  std::optional<Dims> sizes = fitsShape(shape, declared) ? format->levelSizes(shape) : std::nullopt;
  std::optional<Storage> storage =
      sizes ? llvm::expectedToOptional(Storage::pack(*format, *sizes, entries)) : std::nullopt;
  if (!storage)
    return machine.undefined("a sparse tensor does not fit its encoding");
  contents.storage = std::make_shared<Storage>(std::move(*storage));
  setContents(machine, shape, std::move(contents));
}

void AnyTensor::setContents(Machine &machine, ArrayRef<int64_t> shape, Contents contents) const {
  if (!fitsShape(shape, declared))
    return machine.undefined("a tensor's shape does not fit its type");
  slot.renew(Dims(shape), 0).sparse = std::make_shared<Contents>(std::move(contents));
}

} // namespace lockstep::sparse
