#include "reference/Values.h"

#include "reference/FloatSet.h"
#include "reference/sparse/Packed.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "llvm/ADT/StringExtras.h"

#include <array>
#include <charconv>

using namespace mlir;

namespace lockstep {
namespace {

APFloat toAPFloat(const Element *element, const Scalar &scalar) {
  return APFloat(cast<FloatType>(scalar.type).getFloatSemantics(), someBits(element, scalar));
}

llvm::Error mismatch(Attribute attribute, Type type) {
  constexpr size_t shown = 60;
  return llvm::createStringError("'" + toText(attribute).substr(0, shown) +
                                 "' is not a value of type " + toText(type));
}

/// Whether a scalar attribute of type `given` can denote a `scalar`. Integers adapt their width; a
/// float and an integer of one width stand for each other's bits, as in `llvm.mlir.constant`.
bool holdsBitsOf(const Scalar &scalar, Type given, const Layout &layout) {
  if (isa<FloatType>(given) != scalar.isFloat())
    return layout.scalarOf(given).width == scalar.width;
  return !scalar.isFloat() || given == scalar.type;
}

APInt resized(const APInt &bits, Type given, const Scalar &scalar) {
  bool isSigned = !given.isUnsignedInteger() && !given.isInteger(1);
  return isSigned ? bits.sextOrTrunc(scalar.width) : bits.zextOrTrunc(scalar.width);
}

/// `dense_resource` data: little-endian, each scalar padded to whole bytes.
bool fromResource(DenseResourceElementsAttr attribute, const Scalar &scalar,
                  MutableArrayRef<Element> to) {
  const AsmResourceBlob *blob = attribute.getRawHandle().getBlob();
  size_t bytes = llvm::divideCeil(scalar.width, 8);
  if (!blob || blob->getData().size() != bytes * (to.size() / scalar.size()))
    return false;
  const auto *data = reinterpret_cast<const uint8_t *>(blob->getData().data());
  APInt bits(bytes * 8, 0);
  for (size_t at = 0; at < to.size(); at += scalar.size(), data += bytes) {
    llvm::LoadIntFromMemory(bits, data, bytes);
    fromBits(bits.trunc(scalar.width), scalar, &to[at]);
  }
  return true;
}

bool fromElements(Attribute attribute, const Scalar &scalar, MutableArrayRef<Element> to);

/// MLIR's own iterator searches the entries for each element, and reads stray memory for `index`.
bool fromEntries(SparseElementsAttr entries, const Scalar &scalar, MutableArrayRef<Element> to) {
  size_t size = scalar.size();
  std::vector<Element> values(entries.getValues().size() * size);
  if (!fromElements(entries.getValues(), scalar, values))
    return false;
  for (size_t at = 0; at < to.size(); at += size)
    fromBits(APInt(scalar.width, 0), scalar, &to[at]);
  auto coordinates = llvm::to_vector(entries.getIndices().getValues<uint64_t>());
  size_t rank = entries.getType().getRank();
  // Of two entries at one position, the first counts.
  for (size_t index = values.size() / size; index-- > 0;)
    std::copy_n(
        &values[index * size], size,
        &to[size * ElementsAttr::getFlattenedIndex(
                       entries.getType(), ArrayRef(coordinates).slice(index * rank, rank))]);
  return true;
}

bool fromElements(Attribute attribute, const Scalar &scalar, MutableArrayRef<Element> to) {
  auto elements = dyn_cast<ElementsAttr>(attribute);
  if (!elements || size_t(elements.getNumElements()) * scalar.size() != to.size() ||
      (elements.getElementType() != scalar.type &&
       (scalar.isFloat() || !elements.getElementType().isIntOrIndex())))
    return false;
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(attribute))
    return fromResource(resource, scalar, to);
  if (auto entries = dyn_cast<SparseElementsAttr>(attribute))
    return fromEntries(entries, scalar, to);
  Element *at = to.data();
  auto put = [&](const APInt &bits) {
    fromBits(resized(bits, elements.getElementType(), scalar), scalar, at);
    at += scalar.size();
  };
  if (scalar.isFloat()) {
    auto values = elements.tryGetValues<APFloat>();
    if (values)
      for (const APFloat &value : *values)
        put(value.bitcastToAPInt());
    return values.has_value();
  }
  auto values = elements.tryGetValues<APInt>();
  if (values)
    llvm::for_each(*values, put);
  return values.has_value();
}

/// The shortest text that reads back as `value` in a float or a double.
std::string describeNumber(double value) {
  std::array<char, 32> text{};
  auto single = static_cast<float>(value);
  char *end = single == value ? std::to_chars(text.begin(), text.end(), single).ptr
                              : std::to_chars(text.begin(), text.end(), value).ptr;
  std::string number(text.data(), end);
  return number.find_first_of(".ei") == std::string::npos ? number + ".0" : number;
}

} // namespace

std::optional<APInt> exactBits(const Element *element, const Scalar &scalar) {
  if (element->state & (Element::Poison | Element::MaybeNaN))
    return std::nullopt;
  if (scalar.format && !(element->state & Element::KnownNaN) && element->word != element->extra)
    return std::nullopt;
  return someBits(element, scalar);
}

APInt someBits(const Element *element, const Scalar &scalar) {
  if (element->isPoison())
    return APInt::getZero(scalar.width);
  if (!scalar.format || (element->state & Element::KnownNaN))
    return loadBits(element, scalar.width);
  FloatSet set = FloatSet::load(*element);
  double member = set.hasNumbers() ? scalar.format->roundToNearest(set.lo) : std::nan("");
  return APInt(scalar.width, scalar.format->encode(member));
}

void fromBits(const APInt &bits, const Scalar &scalar, Element *to) {
  if (scalar.format)
    *to = floatFromBits(bits.getZExtValue(), *scalar.format);
  else
    storeBits(bits, to);
}

bool isAllowed(const Element *allowed, const Element *actual, const Scalar &scalar) {
  if ((allowed->state & Element::Ranged) && !actual->isPoison())
    return ((actual->word - allowed->word) & llvm::maskTrailingOnes<uint64_t>(scalar.width)) <=
           allowed->extra;
  if (allowed->isPoison() || actual->isPoison())
    return allowed->isPoison();
  if (scalar.format) {
    FloatSet set = FloatSet::load(*allowed);
    FloatSet result = FloatSet::load(*actual);
    return result.nan ? set.nan : set.hasNumber(result.lo);
  }
  if (scalar.width <= 64)
    return allowed->word == actual->word;
  if (scalar.isFloat() && toAPFloat(allowed, scalar).isNaN())
    return toAPFloat(actual, scalar).isNaN();
  return loadBits(allowed, scalar.width) == loadBits(actual, scalar.width);
}

llvm::Error fromAttribute(Attribute attribute, Type type, const Layout &layout,
                          MutableArrayRef<Element> to) {
  if (auto packed = dyn_cast<TupleType>(type))
    return sparse::packAttribute(attribute, packed, layout, to);
  if (auto members = dyn_cast<ArrayAttr>(attribute)) {
    if (members.size() != Layout::memberCount(type))
      return mismatch(attribute, type);
    for (auto [index, each] : llvm::enumerate(members)) {
      Member member = layout.memberOf(type, index);
      if (llvm::Error error = fromAttribute(each, member.type, layout,
                                            to.slice(member.offset, layout.sizeOf(member.type))))
        return error;
    }
    return llvm::Error::success();
  }
  Scalar scalar = layout.scalarOf(type);
  bool isSingle = to.size() == scalar.size();
  if (auto integer = dyn_cast<IntegerAttr>(attribute);
      integer && isSingle && holdsBitsOf(scalar, integer.getType(), layout)) {
    fromBits(resized(integer.getValue(), integer.getType(), scalar), scalar, to.data());
    return llvm::Error::success();
  }
  if (auto real = dyn_cast<FloatAttr>(attribute);
      real && isSingle && holdsBitsOf(scalar, real.getType(), layout)) {
    fromBits(real.getValue().bitcastToAPInt(), scalar, to.data());
    return llvm::Error::success();
  }
  return fromElements(attribute, scalar, to) ? llvm::Error::success() : mismatch(attribute, type);
}

Attribute toAttribute(ArrayRef<Element> elements, Type type, const Layout &layout) {
  if (auto packed = dyn_cast<TupleType>(type))
    return sparse::unpackAttribute(elements, packed, layout);
  Scalar scalar = layout.scalarOf(type);
  auto floatAt = [&](size_t at) { return toAPFloat(&elements[at], scalar); };
  auto integerAt = [&](size_t at) {
    APInt bits = someBits(&elements[at], scalar);
    return scalar.type.isIndex() ? bits.sext(64) : bits;
  };
  if (isa<FloatType>(type))
    return FloatAttr::get(type, floatAt(0));
  if (type.isIntOrIndex())
    return IntegerAttr::get(type, integerAt(0));
  auto denseOf = [&](auto valueAt) {
    std::vector<decltype(valueAt(0))> values;
    values.reserve(elements.size() / scalar.size());
    for (size_t at = 0; at < elements.size(); at += scalar.size())
      values.push_back(valueAt(at));
    return DenseElementsAttr::get(cast<ShapedType>(type), ArrayRef(values));
  };
  if (isa<VectorType, RankedTensorType>(type))
    return scalar.isFloat() ? denseOf(floatAt) : denseOf(integerAt);
  SmallVector<Attribute> members;
  for (size_t index = 0; index < Layout::memberCount(type); ++index) {
    Member member = layout.memberOf(type, index);
    members.push_back(toAttribute(elements.slice(member.offset, layout.sizeOf(member.type)),
                                  member.type, layout));
  }
  return ArrayAttr::get(type.getContext(), members);
}

std::string describe(const Element *element, const Scalar &scalar) {
  if (element->state & Element::Ranged) {
    Element lo = {element->word};
    Element hi = {(element->word + element->extra) &
                  llvm::maskTrailingOnes<uint64_t>(scalar.width)};
    return "[" + describe(&lo, scalar) + ", " + describe(&hi, scalar) + "]";
  }
  if (element->isPoison())
    return "poison";
  if (scalar.isWideFloat()) {
    SmallString<48> text;
    toAPFloat(element, scalar).toString(text);
    return std::string(text);
  }
  if (!scalar.format) {
    if (scalar.width == 1)
      return element->word ? "true" : "false";
    return llvm::toString(loadBits(element, scalar.width), 10, !scalar.type.isUnsignedInteger());
  }
  FloatSet set = FloatSet::load(*element);
  if (!set.hasNumbers())
    return "NaN";
  std::string numbers = precedes(set.lo, set.hi)
                            ? "[" + describeNumber(set.lo) + ", " + describeNumber(set.hi) + "]"
                            : describeNumber(set.lo);
  return set.nan ? numbers + " or NaN" : numbers;
}

std::string describe(ArrayRef<Element> elements, Type type, const Layout &layout) {
  constexpr size_t shown = 16;
  if (auto packed = dyn_cast<TupleType>(type))
    return sparse::describePacked(elements, packed, layout, shown);
  SmallVector<std::string> scalars;
  forEachScalar(layout.runsOf(type), [&](const Scalar &scalar, size_t at) {
    if (scalars.size() <= shown)
      scalars.push_back(scalars.size() == shown ? "..." : describe(&elements[at], scalar));
  });
  return type.isIntOrIndexOrFloat() ? scalars.front() : "<" + llvm::join(scalars, ", ") + ">";
}

} // namespace lockstep
