#include "backends/vulkan/Memory.h"

#include "lowerings/common/Resources.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace lockstep {
namespace {

/// More would keep a software device busy for minutes.
constexpr uint64_t maxTrips = 1 << 22;

uint64_t countOf(ArrayRef<int64_t> sizes) {
  uint64_t count = 1;
  for (int64_t size : sizes)
    count = llvm::SaturatingMultiply<uint64_t>(count, size);
  return count;
}

DenseElementsAttr elementsOf(Attribute attribute) {
  auto elements = dyn_cast<ElementsAttr>(attribute);
  return elements ? dyn_cast<DenseIntOrFPElementsAttr>(inlineResource(elements)) : nullptr;
}

Value castIfNeeded(ShaderBuilder &builder, Value value, Type type) {
  if (value.getType() != type && (isa<FloatType>(type) || isa<FloatType>(value.getType())))
    return arith::BitcastOp::create(builder, type, value);
  return builder.bridge(value, type);
}

/// One loop, and how far each view moves in one of its trips.
struct Axis {
  int64_t size;
  Shape steps;
};

/// As few loops as visit the same addresses in the same order.
SmallVector<Axis> axesOf(ArrayRef<int64_t> sizes, ArrayRef<WordView> views) {
  SmallVector<Axis> axes;
  for (size_t dimension = 0; dimension < sizes.size(); ++dimension) {
    Axis axis = {sizes[dimension]};
    if (axis.size == 1)
      continue;
    for (const WordView &view : views)
      axis.steps.push_back(view.strides[dimension]);
    if (!axes.empty() &&
        llvm::equal(axes.back().steps, axis.steps,
                    [&](int64_t outer, int64_t inner) { return outer == inner * axis.size; }))
      axis.size *= axes.pop_back_val().size;
    axes.push_back(std::move(axis));
  }
  return axes;
}

void buildLoops(ShaderBuilder &builder, ArrayRef<Axis> axes, ArrayRef<Value> addresses,
                function_ref<void(ArrayRef<Value>)> body) {
  if (axes.empty())
    return body(addresses);
  builder.repeat(builder.word(axes.front().size), [&](Value trip) {
    SmallVector<Value> moved;
    for (auto [address, step] : llvm::zip(addresses, axes.front().steps))
      moved.push_back(step ? builder.add(address, builder.scale(trip, step)) : address);
    buildLoops(builder, axes.drop_front(), moved, body);
  });
}

} // namespace

WordView WordView::dense(Value base, int64_t offset, ArrayRef<int64_t> sizes) {
  WordView view = {base, offset, Shape(sizes)};
  for (size_t dimension = 0; dimension < sizes.size(); ++dimension)
    view.strides.push_back(uint32_t(countOf(sizes.drop_front(dimension + 1))));
  return view;
}

bool WordView::isDense() const {
  return llvm::all_of(llvm::zip(sizes, strides, dense(base, offset, sizes).strides), [](auto each) {
    auto [size, stride, wanted] = each;
    return size == 1 || stride == wanted;
  });
}

bool WordView::endsBefore(int64_t end) const {
  int64_t last = offset;
  for (auto [size, stride] : llvm::zip(sizes, strides))
    last += (size - 1) * stride;
  return offset >= 0 && last < end;
}

WordView WordView::splat(ArrayRef<int64_t> shape) const {
  return {base, offset, Shape(shape), Shape(shape.size(), 0)};
}

bool fitsWord(Type type) {
  return type.isIndex() || (type.isIntOrFloat() && type.getIntOrFloatBitWidth() <= 32);
}

WordView Memory::allocate(ArrayRef<int64_t> sizes) {
  WordView view = WordView::dense(row, reserved + plan.scratchWords, sizes);
  plan.scratchWords += std::min<uint64_t>(countOf(sizes), maxRowWords + 1);
  return view;
}

std::optional<WordView> Memory::constant(Attribute attribute) {
  DenseElementsAttr elements = elementsOf(attribute);
  if (!elements || !fitsWord(elements.getElementType()))
    return std::nullopt;
  ArrayRef<int64_t> sizes = elements.getType().getShape();
  WordView view = WordView::dense(nullptr, HeaderWords + plan.constants.size(), sizes);
  if (auto real = dyn_cast<FloatType>(elements.getElementType()))
    elements = elements.bitcast(builder.getIntegerType(real.getWidth()));
  int64_t count = elements.isSplat() ? 1 : std::min(elements.size(), maxRowWords + 1);
  for (auto bits = elements.value_begin<APInt>(); count-- > 0; ++bits)
    plan.constants.push_back((*bits).getZExtValue());
  return elements.isSplat() ? view.splat(sizes) : view;
}

bool Memory::isExhausted() const {
  return std::max(reserved + plan.scratchWords, plan.constants.size()) > maxRowWords ||
         trips > maxTrips;
}

Value Memory::addressOf(const WordView &view) {
  return view.base ? builder.add(view.base, view.offset) : builder.word(view.offset);
}

Value Memory::load(Value address, Type type) {
  return fromWord(spirv::LoadOp::create(builder, builder.pointerTo(buffer, address)), type);
}

void Memory::store(Value address, Value value) {
  Value word = toWord(value);
  spirv::StoreOp::create(builder, builder.pointerTo(buffer, address), word);
}

Value Memory::fromWord(Value word, Type type) {
  if (type.isIndex())
    return arith::IndexCastOp::create(builder, type, word);
  if (unsigned width = type.getIntOrFloatBitWidth(); width < 32)
    word = arith::TruncIOp::create(builder, builder.getIntegerType(width), word);
  return castIfNeeded(builder, word, type);
}

Value Memory::toWord(Value value) {
  if (value.getType().isIndex())
    return arith::IndexCastOp::create(builder, builder.getI32Type(), value);
  unsigned width = value.getType().getIntOrFloatBitWidth();
  value = castIfNeeded(builder, value, builder.getIntegerType(width));
  return width < 32 ? arith::ExtUIOp::create(builder, builder.getI32Type(), value) : value;
}

void Memory::forEach(ArrayRef<int64_t> sizes, ArrayRef<WordView> views,
                     function_ref<void(ArrayRef<Value>)> body) {
  uint64_t count = countOf(sizes);
  trips = std::max(trips, count);
  if (count > 0 && count <= maxTrips)
    buildLoops(builder, axesOf(sizes, views),
               llvm::map_to_vector(views, [&](const WordView &view) { return addressOf(view); }),
               body);
}

void Memory::copy(const WordView &from, const WordView &to) {
  forEach(from.sizes, {from, to},
          [&](ArrayRef<Value> at) { store(at[1], load(at[0], builder.getI32Type())); });
}

void Memory::publish(WordView view) {
  if (view.base != row || countOf(view.sizes) > maxRowWords ||
      !view.endsBefore(reserved + plan.scratchWords))
    view = clone(view);
  for (uint64_t element = 0; !isExhausted() && element < countOf(view.sizes); ++element) {
    uint64_t rest = element;
    int64_t offset = view.offset;
    for (size_t dimension = view.sizes.size(); dimension-- > 0; rest /= view.sizes[dimension])
      offset += int64_t(rest % view.sizes[dimension]) * view.strides[dimension];
    plan.resultOffsets.push_back(offset);
  }
}

WordView Memory::clone(const WordView &view) {
  WordView fresh = allocate(view.sizes);
  copy(view, fresh);
  return fresh;
}

} // namespace lockstep
