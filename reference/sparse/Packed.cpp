#include "reference/sparse/Packed.h"

#include "reference/FloatSet.h"
#include "reference/Values.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace lockstep::sparse {
namespace {

llvm::Error misfit(Type type, const Twine &why) {
  return llvm::createStringError("no value of type " + toText(type) + " can be made: " + why);
}

/// In dimensions.
llvm::Expected<Entries> entriesOf(ElementsAttr attribute, const Layout &layout) {
  auto listed = dyn_cast<SparseElementsAttr>(attribute);
  ElementsAttr values = listed ? listed.getValues() : attribute;
  Type type = withoutEncoding(values.getType());
  if (!layout.supports(type))
    return misfit(attribute.getType(), "it is too large unless it is given as sparse<...>");
  std::vector<Element> elements(layout.sizeOf(type));
  if (llvm::Error error = fromAttribute(values, type, layout, elements))
    return error;
  ArrayRef<int64_t> shape = attribute.getShapedType().getShape();
  if (!listed)
    return nonzerosOf(shape, elements, layout.scalarOf(type));
  auto coordinates = listed.getIndices().getValues<int64_t>();
  return Entries{shape.size(), {coordinates.begin(), coordinates.end()}, std::move(elements)};
}

/// In dimensions.
Entries readPacked(TupleType type, ArrayRef<Element> elements, const Layout &layout) {
  Format format = *Format::of(type.getType(0));
  SmallVector<ArrayRef<Element>> arrays;
  for (Type array : type.getTypes().drop_front()) {
    arrays.push_back(elements.take_front(layout.sizeOf(array)));
    elements = elements.drop_front(arrays.back().size());
  }
  return readArrays(format, format.type.getShape(), arrays)->unpack(format).inDimensions(format);
}

std::string describePosition(ArrayRef<int64_t> at) {
  return llvm::formatv("[{0}]", llvm::make_range(at.begin(), at.end()));
}

} // namespace

llvm::Expected<TupleType> packedType(const Format &format, size_t entries) {
  std::optional<Dims> sizes = format.levelSizes(format.type.getShape());
  if (!sizes)
    return misfit(format.type, "its blocks do not divide its shape");
  SmallVector<Type> types = {format.type};
  llvm::append_range(types, format.arrays);
  auto resize = [&](unsigned array, size_t size) {
    auto type = cast<RankedTensorType>(types[array + 1]);
    Dims shape(type.getShape());
    shape[0] = int64_t(size);
    types[array + 1] = type.clone(shape);
  };
  size_t count = 1;
  for (auto [index, level] : llvm::enumerate(format.levels)) {
    size_t parents = count;
    if (level.hasPositions()) {
      resize(level.positions, level.kind == Level::Loose ? 2 * parents : parents + 1);
      for (size_t below = index; below == index || (below < sizes->size() &&
                                                    format.levels[below].kind == Level::Singleton);
           ++below)
        count = std::min(llvm::SaturatingMultiply<size_t>(count, (*sizes)[below]), entries);
      count += level.kind == Level::Loose ? std::min(parents, entries) : 0;
    } else if (level.kind != Level::Singleton) {
      count =
          llvm::SaturatingMultiply<size_t>(count, level.stored ? level.stored : (*sizes)[index]);
    }
    if (count > maxValueElements / 4)
      return misfit(format.type, "its arrays are too large");
    if (level.kind != Level::Dense)
      resize(level.coordinates, count);
  }
  types.push_back(RankedTensorType::get(int64_t(count), format.type.getElementType()));
  return TupleType::get(format.type.getContext(), types);
}

SmallVector<Type> withArrays(TypeRange types) {
  SmallVector<Type> flat;
  for (Type type : types) {
    auto packed = dyn_cast<TupleType>(type);
    llvm::append_range(flat, packed ? packed.getTypes().drop_front() : ArrayRef(type));
  }
  return flat;
}

/// The padding is poison, so that using it shows.
llvm::Error writePacked(const Format &format, TupleType type, const Entries &entries,
                        const Layout &layout, MutableArrayRef<Element> to) {
  llvm::Expected<Storage> storage = Storage::pack(
      format, *format.levelSizes(format.type.getShape()), entries, /*leavesGaps=*/true);
  if (!storage)
    return misfit(format.type, llvm::toString(storage.takeError()));
  llvm::fill(to, Element::poison());
  Element *start = to.data();
  for (auto [array, arrayType] : llvm::zip(storage->arrays, type.getTypes().drop_front())) {
    llvm::transform(array, start, [](int64_t number) { return Element{uint64_t(number)}; });
    start += layout.sizeOf(arrayType);
  }
  llvm::copy(storage->values, start);
  return llvm::Error::success();
}

std::optional<Storage> readArrays(const Format &format, ArrayRef<int64_t> shape,
                                  ArrayRef<ArrayRef<Element>> arrays) {
  std::optional<Dims> sizes = format.levelSizes(shape);
  if (!sizes)
    return std::nullopt;
  Storage storage = {.levelSizes = *sizes, .values = arrays.back().vec()};
  for (ArrayRef<Element> array : arrays.drop_back())
    llvm::transform(array, storage.arrays.emplace_back(array.size()).begin(),
                    [](const Element &each) { return each.isPoison() ? -1 : int64_t(each.word); });
  return storage.trim(format) ? std::optional(std::move(storage)) : std::nullopt;
}

size_t countEntries(Attribute attribute) {
  if (auto listed = dyn_cast_or_null<SparseElementsAttr>(attribute))
    return listed.getValues().getNumElements();
  auto elements = dyn_cast_or_null<ElementsAttr>(attribute);
  return elements ? elements.getNumElements() : 0;
}

llvm::Error packAttribute(Attribute attribute, TupleType type, const Layout &layout,
                          MutableArrayRef<Element> to) {
  Format format = *Format::of(type.getType(0));
  auto elements = dyn_cast<ElementsAttr>(attribute);
  if (!elements || withoutEncoding(elements.getType()) != withoutEncoding(format.type))
    return misfit(format.type, "the input has another type");
  llvm::Expected<Entries> entries = entriesOf(elements, layout);
  if (!entries)
    return entries.takeError();
  *entries = entries->inLevels(format);
  if (std::optional<size_t> repeated = entries->sort())
    return misfit(format.type, "the input lists " +
                                   describePosition(entries->inDimensions(format).at(*repeated)) +
                                   " twice");
  return writePacked(format, type, *entries, layout, to);
}

Attribute unpackAttribute(ArrayRef<Element> elements, TupleType type, const Layout &layout) {
  return toSparseAttribute(readPacked(type, elements, layout),
                           cast<RankedTensorType>(type.getType(0)).dropEncoding(), layout);
}

std::string describePacked(ArrayRef<Element> elements, TupleType type, const Layout &layout,
                           size_t shown) {
  Entries entries = readPacked(type, elements, layout);
  Scalar scalar = layout.scalarOf(type.getType(0));
  SmallVector<std::string> parts;
  for (size_t entry = 0; entry < std::min(entries.size(), shown); ++entry)
    parts.push_back(describePosition(entries.at(entry)) + ": " +
                    describe(&entries.values[entry], scalar));
  return "{" + llvm::join(parts, ", ") + (entries.size() > shown ? ", ...}" : "}");
}

Attribute toSparseAttribute(const Entries &entries, RankedTensorType type, const Layout &layout) {
  auto count = int64_t(entries.size());
  auto indices = DenseElementsAttr::get(
      RankedTensorType::get({count, type.getRank()}, IntegerType::get(type.getContext(), 64)),
      ArrayRef(entries.coordinates));
  return SparseElementsAttr::get(
      type, indices,
      cast<DenseElementsAttr>(toAttribute(entries.values, type.clone({count}), layout)));
}

bool mayBeZero(const Element &element, const Scalar &scalar) {
  return element.isPoison() ||
         (scalar.format ? FloatSet::load(element).hasZero() : element.word == 0);
}

bool isZero(const Element &element, const Scalar &scalar) {
  if (element.state & (Element::Poison | Element::MaybeNaN | Element::KnownNaN))
    return false;
  return scalar.format ? (element.word | element.extra) << 1 == 0 : element.word == 0;
}

Entries nonzerosOf(ArrayRef<int64_t> shape, ArrayRef<Element> elements, const Scalar &scalar) {
  Entries entries = {shape.size()};
  Dims at(shape.size());
  for (const Element &element : elements) {
    if (!isZero(element, scalar))
      entries.append(at, element);
    advance(at, shape);
  }
  return entries;
}

} // namespace lockstep::sparse
