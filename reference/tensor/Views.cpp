#include "reference/tensor/Views.h"

#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace mlir;

namespace lockstep {
namespace {

OffsetSizeAndStrideOpInterface slicerOf(Decoder &decoder) {
  return cast<OffsetSizeAndStrideOpInterface>(decoder.op);
}

} // namespace

/// Which of several unit dimensions are dropped makes no difference to the elements.
Box::Box(Decoder &decoder, Type part)
    : offsets(decoder, slicerOf(decoder).getStaticOffsets(), slicerOf(decoder).getOffsets()),
      sizes(decoder, slicerOf(decoder).getStaticSizes(), slicerOf(decoder).getSizes()),
      strides(decoder, slicerOf(decoder).getStaticStrides(), slicerOf(decoder).getStrides()) {
  auto type = cast<ShapedType>(part);
  ArrayRef<int64_t> staticSizes = slicerOf(decoder).getStaticSizes();
  size_t surplus = staticSizes.size() - type.getRank();
  for (auto [axis, size] : llvm::enumerate(staticSizes)) {
    bool isWanted = int64_t(kept.size()) < type.getRank() && type.getDimSize(kept.size()) == 1;
    if (size == 1 && surplus > 0 && !isWanted)
      --surplus;
    else
      kept.push_back(axis);
  }
}

Strided Box::within(Machine &machine, const Strided &whole) const {
  if (machine.hasStopped())
    return {};
  std::optional<Strided> part =
      whole.slice(offsets.read(machine), sizes.read(machine), strides.read(machine));
  if (part)
    return part->permute(kept);
  machine.undefined("a slice is out of bounds");
  return {};
}

Regrouping::Regrouping(Decoder &decoder) {
  Operation *op = decoder.op;
  for (Attribute group : op->getAttrOfType<ArrayAttr>("reassociation"))
    groups.push_back(cast<ArrayAttr>(group).size());
  if (auto shape = op->getAttrOfType<DenseI64ArrayAttr>("static_output_shape"))
    expanded.emplace(decoder, shape.asArrayRef(), op->getOperands().drop_front());
}

Strided Regrouping::apply(Machine &machine, const Strided &from) const {
  Strided to = {.offset = from.offset};
  if (expanded)
    to.shape = expanded->read(machine);
  ArrayRef<int64_t> fine = expanded ? to.shape : from.shape;
  if (llvm::any_of(fine, [](int64_t size) { return size < 0; }) ||
      (groups.empty() && countOf(fine) != 1))
    machine.undefined("the sizes do not multiply up");
  size_t first = 0;
  for (auto [axis, length] : llvm::enumerate(groups)) {
    ArrayRef<int64_t> sizes = fine.slice(first, length);
    auto count = int64_t(countOf(sizes));
    if (expanded && count != from.shape[axis])
      machine.undefined("the sizes do not multiply up");
    if (machine.hasStopped())
      return {};
    Dims steps = Strided::dense(sizes).strides;
    std::optional<int64_t> stride;
    for (int64_t i = length; i-- > 0;) {
      if (expanded)
        steps[i] *= from.strides[axis];
      else if (sizes[i] > 1 && count > 0 && !stride)
        stride = from.strides[first + i];
      else if (sizes[i] > 1 && count > 0 && from.strides[first + i] != *stride * steps[i])
        machine.undefined("the collapsed dimensions are not contiguous");
    }
    if (expanded) {
      llvm::append_range(to.strides, steps);
    } else {
      to.shape.push_back(count);
      to.strides.push_back(stride.value_or(1));
    }
    first += length;
  }
  to.strides.resize(to.shape.size(), 1);
  return to;
}

} // namespace lockstep
