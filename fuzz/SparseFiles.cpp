#include "fuzz/SparseFiles.h"

#include "reference/FloatSet.h"
#include "reference/Values.h"
#include "reference/sparse/Operands.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <charconv>

using namespace mlir;

namespace lockstep {
namespace {

template <typename Number>
std::optional<Number> parseNumber(StringRef word) {
  word.consume_front("+");
  Number number{};
  auto [end, error] = std::from_chars(word.begin(), word.end(), number);
  return error == std::errc() && end == word.end() ? std::optional(number) : std::nullopt;
}

/// Also takes Fortran's `1.5D3`.
std::optional<double> parseReal(StringRef word) {
  if (word.find_first_of("dD") == StringRef::npos)
    return parseNumber<double>(word);
  std::string text = word.lower();
  llvm::replace(text, 'd', 'e');
  return parseNumber<double>(text);
}

std::optional<Element> parseValue(StringRef word, const Scalar &scalar, bool isNegated) {
  std::optional<double> real = parseReal(word);
  if (!real)
    return std::nullopt;
  double value = isNegated ? -*real : *real;
  if (const FloatFormat *format = scalar.format) {
    double rounded = format->roundToNearest(value);
    if (std::isnan(value) ? !format->hasNaN
                          : std::isinf(rounded) && !(std::isinf(value) && format->hasInfinity))
      return std::nullopt;
    return floatFromBits(format->encode(rounded), *format);
  }
  // A double does not hold every integer.
  __int128 integer = 0;
  if (std::optional<int64_t> exact = parseNumber<int64_t>(word))
    integer = *exact;
  else if (std::optional<uint64_t> large = parseNumber<uint64_t>(word))
    integer = *large;
  else if (std::abs(*real) < 0x1p53 && std::trunc(*real) == *real)
    integer = int64_t(*real);
  else
    return std::nullopt;
  integer = isNegated ? -integer : integer;
  __int128 limit = __int128(1) << scalar.width;
  if (integer >= limit || integer < -limit / 2)
    return std::nullopt;
  return integerOf(int64_t(integer), scalar.width);
}

/// Reads lines of words, and collects entries.
class Reader {
public:
  Reader(StringRef text, Type type, char comment)
      : type(dyn_cast<RankedTensorType>(type)), scalar(layout.scalarOf(type)), rest(text),
        comment(comment) {
    rest.consume_front("\xEF\xBB\xBF");
  }

  llvm::Error checkType() const {
    if (type && type.getRank() > 0 && scalar.type.isIntOrIndexOrFloat() && scalar.size() == 1)
      return llvm::Error::success();
    return llvm::createStringError("the argument is not a tensor of numbers of up to 64 bits");
  }

  /// Moves to the next line with words. Returns false at the end.
  bool next(bool keepsComments = false) {
    for (words.clear(); words.empty() && !rest.empty(); ++line) {
      StringRef text = rest.take_until([](char each) { return each == '\n' || each == '\r'; });
      rest = rest.drop_front(text.size());
      if (!rest.consume_front("\r\n"))
        rest = rest.substr(1);
      llvm::SplitString(keepsComments ? text : text.split(comment).first, words, " \t");
    }
    return !words.empty();
  }

  llvm::Error fail(const Twine &why) const {
    return llvm::createStringError("line " + Twine(line) + ": " + why);
  }

  /// The line's first `count` words, which must be followed by just `more` others.
  llvm::Error readCounts(size_t count, size_t more, Dims &numbers) const {
    if (words.size() != count + more)
      return fail("expected " + Twine(count + more) + " numbers, but found " + Twine(words.size()));
    numbers.clear();
    for (StringRef word : ArrayRef(words).take_front(count))
      if (numbers.emplace_back(parseNumber<int64_t>(word).value_or(-1)) < 0)
        return fail("'" + word.take_front(40) + "' is not a size or a coordinate");
    return llvm::Error::success();
  }

  /// `at` counts from 1.
  llvm::Error add(Dims at, StringRef word, bool isNegated = false) {
    for (auto [coordinate, size] : llvm::zip(at, shape)) {
      if (coordinate < 1 || (!ShapedType::isDynamic(size) && coordinate > size))
        return fail("coordinate " + Twine(coordinate) + " is out of bounds; they count from 1");
      --coordinate;
    }
    std::optional<Element> value = parseValue(word, scalar, isNegated);
    if (!value)
      return fail("'" + word.take_front(40) + "' is not a value of type " + toText(scalar.type));
    entries.rank = at.size();
    entries.append(at, *value);
    return llvm::Error::success();
  }

  llvm::Error checkCount(size_t found, size_t stated) const {
    if (found == stated)
      return llvm::Error::success();
    return llvm::createStringError("it has " + Twine(found) + " entries, but its header says " +
                                   Twine(stated) +
                                   "; copy the whole file again, or correct the header");
  }

  llvm::Error checkShape() const {
    if (succeeded(verifyCompatibleShape(shape, type.getShape())))
      return llvm::Error::success();
    return llvm::createStringError(llvm::formatv(
        "its shape ({0}) does not fit {1}", llvm::make_range(shape.begin(), shape.end()), type));
  }

  llvm::Expected<Attribute> finish() {
    entries.rank = shape.size();
    if (llvm::Error error = checkShape())
      return error;
    if (std::optional<size_t> repeated = entries.sort())
      return llvm::createStringError(
          llvm::formatv("it lists entry ({0}) twice",
                        llvm::map_range(entries.at(*repeated), [](int64_t at) { return at + 1; })));
    RankedTensorType dense = type.dropEncoding().clone(shape);
    if (countOf(shape) > size_t(INT64_MAX) || !(sparse::isSparse(type) || layout.supports(dense)))
      return llvm::createStringError(llvm::formatv(
          "{0} has too many elements: a dense tensor holds {1:N}, and a sparse one spans 2^63",
          dense, maxValueElements));
    if (sparse::isSparse(type))
      return sparse::toSparseAttribute(entries, dense, layout);
    std::vector<Element> elements(countOf(shape));
    entries.scatter(shape, elements);
    return toAttribute(elements, dense, layout);
  }

  Layout layout{64};
  RankedTensorType type;
  Scalar scalar;
  SmallVector<StringRef, 8> words;
  Dims shape;
  sparse::Entries entries;

private:
  StringRef rest;
  char comment;
  size_t line = 0;
};

struct Banner {
  bool isArray;
  bool isPattern;
  bool isMirrored;
  bool isSkew;
};

llvm::Expected<Banner> readBanner(Reader &reader) {
  reader.next(/*keepsComments=*/true);
  auto words = llvm::map_to_vector(reader.words, [](StringRef word) { return word.lower(); });
  if (words.size() != 5 || StringRef(words[0]).ltrim('%') != "matrixmarket" || words[1] != "matrix")
    return reader.fail("expected '%%MatrixMarket matrix FORMAT FIELD SYMMETRY'");
  const std::array<SmallVector<StringRef>, 3> known = {
      {{"coordinate", "array"},
       {"real", "double", "integer", "pattern"},
       {"general", "symmetric", "skew-symmetric"}}};
  for (auto [word, options] : llvm::zip(llvm::drop_begin(words, 2), known))
    if (!llvm::is_contained(options, word))
      return reader.fail("'" + StringRef(word).take_front(40) + "' is not one of " +
                         llvm::join(options, ", "));
  return Banner{words[2] == "array", words[3] == "pattern", words[4] != "general",
                words[4] == "skew-symmetric"};
}

/// An array goes down each column; if it is symmetric, from the diagonal or from just below it.
llvm::Error readMatrix(Reader &reader, const Banner &banner) {
  Dims at;
  reader.next();
  if (llvm::Error error = reader.readCounts(banner.isArray ? 2 : 3, 0, at))
    return error;
  reader.shape = {at[0], at[1]};
  if (banner.isMirrored && at[0] != at[1])
    return reader.fail("a symmetric matrix must be square");
  // A vector's shape is known only at the end.
  if (llvm::Error error = reader.type.getRank() > 1 ? reader.checkShape() : llvm::Error::success())
    return error;
  size_t whole = countOf(reader.shape);
  size_t stated = !banner.isArray      ? at[2]
                  : !banner.isMirrored ? whole
                                       : (whole - at[0]) / 2 + (banner.isSkew ? 0 : at[0]);
  Dims place = {banner.isSkew, 1};
  size_t found = 0;
  for (; reader.next(); ++found) {
    if (llvm::Error error =
            reader.readCounts(banner.isArray ? 0 : 2, banner.isArray || !banner.isPattern, at))
      return error;
    if (banner.isArray && ++place[0] > reader.shape[0])
      place = {banner.isMirrored ? place[1] + 1 + banner.isSkew : 1, place[1] + 1};
    at = banner.isArray ? place : at;
    StringRef word = banner.isPattern ? "1" : reader.words.back();
    if (found >= stated ||
        (banner.isArray && sparse::isSparse(reader.type) && parseReal(word) == 0))
      continue;
    if (llvm::Error error = reader.add(at, word))
      return error;
    if (banner.isMirrored && at[0] != at[1])
      if (llvm::Error error = reader.add({at[1], at[0]}, word, banner.isSkew))
        return error;
  }
  return reader.checkCount(found, stated);
}

} // namespace

llvm::Expected<Attribute> decodeMatrixMarket(StringRef text, Type type) {
  Reader reader(text, type, '%');
  if (llvm::Error error = reader.checkType())
    return error;
  llvm::Expected<Banner> banner = readBanner(reader);
  if (llvm::Error error = banner ? readMatrix(reader, *banner) : banner.takeError())
    return error;
  if (reader.type.getRank() == 1 && llvm::is_contained(reader.shape, 1)) {
    size_t axis = reader.shape[1] != 1;
    std::vector<int64_t> &coordinates = reader.entries.coordinates;
    for (size_t entry = 0; entry < reader.entries.size(); ++entry)
      coordinates[entry] = coordinates[2 * entry + axis];
    coordinates.resize(reader.entries.size());
    reader.shape = {reader.shape[axis]};
  }
  return reader.finish();
}

llvm::Expected<Attribute> decodeFrostt(StringRef text, Type type) {
  Reader reader(text, type, '#');
  if (llvm::Error error = reader.checkType())
    return error;
  size_t rank = reader.type.getRank();
  reader.shape = Dims(reader.type.getShape());
  Dims at;
  std::optional<size_t> stated;
  // The header gives the rank and the count, and then the sizes: one word fewer than an entry has.
  if (Reader ahead = reader; ahead.next() && ahead.words.size() == 2 &&
                             !llvm::errorToBool(ahead.readCounts(2, 0, at)) && ahead.next() &&
                             int64_t(ahead.words.size()) == at[0]) {
    reader = ahead;
    stated = at[1];
    if (llvm::Error error = reader.readCounts(at[0], 0, reader.shape))
      return error;
    if (llvm::Error error = reader.checkShape())
      return error;
  }
  Dims ends(rank);
  while (reader.next()) {
    if (llvm::Error error = reader.readCounts(rank, 1, at))
      return error;
    if (llvm::Error error = reader.add(at, reader.words.back()))
      return error;
    for (auto [end, coordinate] : llvm::zip(ends, at))
      end = std::max(end, coordinate);
  }
  if (llvm::Error error =
          reader.checkCount(reader.entries.size(), stated.value_or(reader.entries.size())))
    return error;
  for (auto [size, end] : llvm::zip(reader.shape, ends))
    size = ShapedType::isDynamic(size) ? end : size;
  return reader.finish();
}

} // namespace lockstep
