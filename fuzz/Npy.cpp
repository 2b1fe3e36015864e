#include "fuzz/Npy.h"

#include "reference/Values.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace mlir;

namespace lockstep {
namespace {

constexpr StringLiteral magic = "\x93NUMPY";
/// NumPy itself reads at most 10,000.
constexpr size_t maxHeaderBytes = 1 << 16;

struct Header {
  bool isBigEndian = false;
  /// NumPy's letter: `b`, `i`, `u`, `f` or `V`.
  char kind = 0;
  unsigned bytes = 0;
  bool isColumnMajor = false;
  SmallVector<int64_t> shape;
};

uint64_t readUnsigned(StringRef bytes, bool isBigEndian) {
  uint64_t value = 0;
  for (size_t i = 0; i < bytes.size(); ++i)
    value = value << 8 | uint8_t(bytes[isBigEndian ? i : bytes.size() - 1 - i]);
  return value;
}

llvm::Error damaged(const Twine &why) {
  return llvm::createStringError(why + "; write it again with numpy.save");
}

/// Reads the header and leaves the data in `bytes`.
llvm::Expected<Header> consumeHeader(StringRef &bytes) {
  if (!bytes.consume_front(magic) || bytes.size() < 6)
    return llvm::createStringError("not a .npy file; write it with numpy.save");
  size_t lengthBytes = bytes[0] == 1 ? 2 : 4;
  uint64_t length = readUnsigned(bytes.substr(2, lengthBytes), false);
  StringRef text = bytes.substr(2 + lengthBytes, length);
  bytes = bytes.substr(2 + lengthBytes + length);
  if (length > maxHeaderBytes)
    return damaged("its header has " + Twine(length) + " bytes, and the limit is 65,536");
  if (text.size() < length)
    return damaged("the file ends inside its header");

  Header header;
  SmallVector<StringRef> parts;
  if (!llvm::Regex("descr['\"] *: *['\"]([<>|=])([biufV])([1248])['\"]").match(text, &parts))
    return llvm::createStringError("the elements are not booleans, integers or floats of at most "
                                   "64 bits; convert the array with astype");
  header = {parts[1] == ">", parts[2][0], unsigned(parts[3][0] - '0'),
            llvm::Regex("fortran_order['\"] *: *True").match(text)};
  if (!llvm::Regex("shape['\"] *: *\\(([0-9, ]*)\\)").match(text, &parts))
    return damaged("the header has no shape");
  SmallVector<StringRef> sizes;
  llvm::SplitString(parts[1], sizes, ", ");
  for (StringRef size : sizes)
    if (size.getAsInteger(10, header.shape.emplace_back()))
      return damaged("the header's shape is too large");
  return header;
}

const llvm::fltSemantics &floatOfSize(unsigned bytes) {
  return bytes == 2   ? APFloat::IEEEhalf()
         : bytes == 4 ? APFloat::IEEEsingle()
                      : APFloat::IEEEdouble();
}

/// Whether the file's data is what an attribute of such scalars holds.
bool isStoredAsIs(const Header &header, const Scalar &scalar) {
  bool isAlike = header.kind == 'f'
                     ? scalar.type.isF16() || scalar.type.isF32() || scalar.type.isF64()
                     : !scalar.isFloat();
  return isAlike && scalar.width == 8 * header.bytes && !header.isBigEndian &&
         !header.isColumnMajor && llvm::endianness::native == llvm::endianness::little;
}

/// The bits of `scalar` that stand for a stored element, if it has that value.
std::optional<APInt> convert(uint64_t stored, const Header &header, const Scalar &scalar) {
  APInt bits(8 * header.bytes, stored);
  if (auto real = dyn_cast<FloatType>(scalar.type)) {
    if (header.kind != 'f' || header.bytes == 1) {
      bool isForeign = !real.isF16() && !real.isF32() && !real.isF64();
      return isForeign && bits.getBitWidth() == scalar.width ? std::optional(bits) : std::nullopt;
    }
    APFloat value(floatOfSize(header.bytes), bits);
    bool losesInfo = false;
    value.convert(real.getFloatSemantics(), APFloat::rmNearestTiesToEven, &losesInfo);
    return losesInfo && !value.isNaN() ? std::nullopt : std::optional(value.bitcastToAPInt());
  }
  bool isNegative = header.kind == 'i' && bits.isNegative();
  if (header.kind == 'f' ||
      !(isNegative ? bits.isSignedIntN(scalar.width) : bits.isIntN(scalar.width)))
    return std::nullopt;
  return isNegative ? bits.sextOrTrunc(scalar.width) : bits.zextOrTrunc(scalar.width);
}

} // namespace

llvm::Expected<Attribute> decodeNpy(StringRef bytes, Type type) {
  llvm::Expected<Header> header = consumeHeader(bytes);
  if (!header)
    return header.takeError();
  Layout layout(64);
  Scalar scalar = layout.scalarOf(type);
  auto shaped = isa<VectorType, RankedTensorType>(type) ? cast<ShapedType>(type) : ShapedType();
  if (!type.isIntOrIndexOrFloat() && !(shaped && shaped.getElementType().isIntOrIndexOrFloat()))
    return llvm::createStringError("it cannot hold a value of type " + toText(type));
  if (failed(
          verifyCompatibleShape(header->shape, shaped ? shaped.getShape() : ArrayRef<int64_t>())))
    return llvm::createStringError("its shape (" +
                                   llvm::join(llvm::map_range(header->shape, llvm::itostr), ", ") +
                                   ") does not fit " + toText(type));
  auto whole =
      cast<ShapedType>(shaped ? shaped.clone(header->shape) : RankedTensorType::get({}, type));
  if (!layout.supports(whole))
    return llvm::createStringError(llvm::formatv(
        "it is past the limit of {0:N} elements; use a part of it", maxValueElements));
  size_t count = whole.getNumElements();
  if (bytes.size() != count * header->bytes)
    return damaged("it has " + Twine(bytes.size()) + " bytes of data, but its shape needs " +
                   Twine(count * header->bytes));

  if (shaped && isStoredAsIs(*header, scalar))
    return DenseElementsAttr::getFromRawBuffer(whole, ArrayRef(bytes.data(), bytes.size()));
  SmallVector<APInt, 0> values;
  for (size_t index = 0; index < count; ++index) {
    size_t at = header->isColumnMajor ? 0 : index;
    for (size_t axis = header->shape.size(), rest = index; header->isColumnMajor && axis-- > 0;
         rest /= header->shape[axis])
      at = at * header->shape[axis] + rest % header->shape[axis];
    std::optional<APInt> bits =
        convert(readUnsigned(bytes.substr(at * header->bytes, header->bytes), header->isBigEndian),
                *header, scalar);
    if (!bits)
      return llvm::createStringError("element " + Twine(index) + " is not a value of type " +
                                     toText(scalar.type) + "; convert the array with astype");
    values.push_back(*bits);
  }
  auto dense =
      DenseElementsAttr::get(
          scalar.isFloat() ? whole.clone(IntegerType::get(type.getContext(), scalar.width)) : whole,
          values)
          .bitcast(scalar.type);
  return shaped ? dense : dense.getSplatValue<Attribute>();
}

llvm::Expected<std::string> encodeNpy(Attribute value) {
  auto dense = dyn_cast_or_null<DenseElementsAttr>(value);
  if (isa_and_nonnull<IntegerAttr, FloatAttr>(value))
    dense =
        DenseElementsAttr::get(RankedTensorType::get({}, cast<TypedAttr>(value).getType()), value);
  Scalar scalar = dense ? Layout(64).scalarOf(dense.getType()) : Scalar();
  if (!dense || scalar.width > 64)
    return llvm::createStringError(
        "a .npy file cannot hold poison, structs or scalars of over 64 bits");
  bool isNative = !scalar.isFloat() || scalar.type.isF16() || scalar.type.isF64();
  unsigned bytes = isNative ? llvm::PowerOf2Ceil(llvm::divideCeil(scalar.width, 8)) : 4;
  char kind = scalar.isFloat()                  ? 'f'
              : scalar.width == 1               ? 'b'
              : scalar.type.isUnsignedInteger() ? 'u'
                                                : 'i';

  std::string text =
      llvm::formatv("{{'descr': '<{0}{1}', 'fortran_order': False, 'shape': (", kind, bytes);
  for (int64_t size : dense.getType().getShape())
    text += std::to_string(size) + ", ";
  text += "), }";
  // The data starts at a multiple of 64 bytes, after a newline.
  text.resize(llvm::alignTo(text.size() + 11, 64) - 11, ' ');
  std::string file = magic.str() + '\1' + '\0' + char(text.size() + 1) +
                     char((text.size() + 1) >> 8) + text + '\n';
  if (!dense.isSplat() && isStoredAsIs({.kind = kind, .bytes = bytes}, scalar))
    return file.append(dense.getRawData().data(), dense.getRawData().size());
  auto append = [&](uint64_t bits) {
    for (unsigned i = 0; i < bytes; ++i)
      file += char(bits >> (8 * i));
  };
  if (!scalar.isFloat()) {
    for (const APInt &each : dense.getValues<APInt>())
      append(kind == 'i' ? each.getSExtValue() : each.getZExtValue());
    return file;
  }
  for (APFloat each : dense.getValues<APFloat>()) {
    bool losesInfo = false;
    each.convert(floatOfSize(bytes), APFloat::rmNearestTiesToEven, &losesInfo);
    append(each.bitcastToAPInt().getZExtValue());
  }
  return file;
}

} // namespace lockstep
