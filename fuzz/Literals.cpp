#include "fuzz/Literals.h"

#include "backends/Context.h"
#include "fuzz/InputFile.h"
#include "fuzz/Npy.h"
#include "fuzz/SparseFiles.h"
#include "fuzz/check/Excess.h"
#include "reference/Values.h"
#include "reference/sparse/Format.h"
#include "reference/tensor/Strided.h"
#include "reference/tosa/SpirvGraph.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace mlir;

namespace lockstep {
namespace {

/// Unlike MLIR's parser, takes `1`, `1e3`, `nan` and `-inf` as floats.
Attribute parseFloat(StringRef text, FloatType type) {
  APFloat value(type.getFloatSemantics());
  bool isBits = text.starts_with("0x") && !text.contains_insensitive('p');
  if (isBits ||
      llvm::errorToBool(value.convertFromString(text, APFloat::rmNearestTiesToEven).takeError()))
    return {};
  return FloatAttr::get(type, value);
}

/// Nested lists of words, with commas or blanks between them.
struct Lists {
  SmallVector<StringRef> words;
  SmallVector<int64_t> shape;
};

/// Gives nothing unless the brackets match, and all lists at one depth are alike.
std::optional<Lists> splitLists(StringRef text) {
  constexpr StringRef separators = ", \t\r\n";
  Lists lists;
  lists.shape.assign(text.take_front(text.find_first_not_of("[ \t\r\n")).count('['), -1);
  // How many members the whole text and each open list have so far.
  SmallVector<int64_t> counts = {0};
  for (; !text.empty(); text = text.ltrim(separators)) {
    size_t depth = counts.size() - 1;
    if (text.consume_front("]")) {
      int64_t size = counts.pop_back_val();
      if (depth == 0 ||
          !llvm::is_contained({int64_t(-1), size}, std::exchange(lists.shape[depth - 1], size)))
        return std::nullopt;
      continue;
    }
    ++counts.back();
    bool opens = text.consume_front("[");
    if (opens == (depth == lists.shape.size()))
      return std::nullopt;
    if (opens)
      counts.push_back(0);
    else
      text = text.substr(
          lists.words.emplace_back(text.take_front(text.find_first_of("[], \t\r\n"))).size());
  }
  return counts == SmallVector<int64_t>{1} ? std::optional(lists) : std::nullopt;
}

/// One scalar for all elements, nested lists, or one flat list for a static shape.
llvm::Expected<Attribute> parseList(StringRef text, ShapedType type) {
  std::optional<Lists> lists = splitLists(text);
  if (!lists)
    return llvm::createStringError("write lists of equal lengths, as in [[1, 2], [3, 4]]");
  SmallVector<Attribute> scalars;
  for (StringRef word : lists->words)
    if (llvm::Error error =
            parseInput(word, type.getElementType()).moveInto(scalars.emplace_back()))
      return error;
  ArrayRef<int64_t> shape = lists->shape;
  if (type.hasStaticShape() &&
      (shape.empty() || (shape.size() == 1 && size_t(shape[0]) == countOf(type.getShape()))))
    return DenseElementsAttr::get(type, scalars);
  if (shape.empty())
    return llvm::createStringError("a dynamic shape needs lists, or a type after a colon");
  if (failed(verifyCompatibleShape(shape, type.getShape())))
    return llvm::createStringError(
        llvm::formatv("its shape is ({0})", llvm::make_range(shape.begin(), shape.end())));
  return DenseElementsAttr::get(type.clone(shape), scalars);
}

/// `text` is a literal, and `type` has no encoding. What it gives may be null or of another type.
llvm::Expected<Attribute> parseLiteral(StringRef text, Type type) {
  bool isShaped = isa<VectorType, RankedTensorType>(type);
  if (isShaped && !text.contains(':') && !text.starts_with("sparse<")) {
    if (text.consume_front("dense<"))
      text.consume_back(">");
    return parseList(text.trim(), cast<ShapedType>(type));
  }
  if (std::optional<Excess> excess = findExcess(text))
    return llvm::createStringError(excess->message);
  if (text.contains(':') || (!isShaped && !type.isIntOrIndexOrFloat()))
    return parseAttribute(text, type.getContext());
  if (isShaped && !cast<ShapedType>(type).hasStaticShape())
    return llvm::createStringError("a dynamic shape needs a type after a colon");
  Attribute real = isa<FloatType>(type) ? parseFloat(text, cast<FloatType>(type)) : Attribute();
  return real ? real : parseAttribute(text, type.getContext(), type);
}

bool fits(Attribute attribute, Type type) {
  auto typed = dyn_cast_or_null<TypedAttr>(attribute);
  if (!typed)
    return isa_and_nonnull<ArrayAttr>(attribute) && !isa<VectorType, TensorType>(type) &&
           Layout::memberCount(type) > 0;
  return typed.getType() == type ||
         (isa<TensorType>(type) &&
          getElementTypeOrSelf(typed.getType()) == getElementTypeOrSelf(type) &&
          succeeded(verifyCompatibleShape(typed.getType(), type)));
}

llvm::Expected<Attribute> decodeFile(StringRef path, StringRef bytes, Type type) {
  if (bytes.trim().empty())
    return llvm::createStringError("it is empty; write it again");
  if (bytes.starts_with("\x1f\x8b"))
    return llvm::createStringError("it is compressed; unpack it with gunzip");
  if (bytes.starts_with("PK\3\4"))
    return llvm::createStringError("it is an archive, such as .npz; unpack it with unzip");
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff"))
    return llvm::createStringError("it is UTF-16; save it as UTF-8");
  if (path.ends_with_insensitive(".mtx") ||
      bytes.take_front(32).contains_insensitive("%MatrixMarket"))
    return decodeMatrixMarket(bytes, type);
  if (path.ends_with_insensitive(".tns"))
    return decodeFrostt(bytes, type);
  return decodeNpy(bytes, sparse::withoutEncoding(type));
}

llvm::Expected<Attribute> readValue(StringRef path, Type type) {
  auto buffer = readInputFile(path);
  if (!buffer)
    return buffer.takeError();
  llvm::Expected<Attribute> value = decodeFile(path, (*buffer)->getBuffer(), type);
  return value ? std::move(value) : llvm::createFileError(path, value.takeError());
}

} // namespace

llvm::Expected<Attribute> parseInput(StringRef text, Type type) {
  text = text.trim();
  if (Type held = heldType(type); held != type) {
    // A graph's tensor may be given with its own type too.
    auto [list, written] = text.rsplit(':');
    bool isOwn = (written.contains("!spirv.arm.tensor") || written.ends_with("xi64>")) &&
                 !findExcess(written);
    FirstError quiet(type.getContext());
    auto given = dyn_cast_or_null<ShapedType>(isOwn ? parseType(written.ltrim(), type.getContext())
                                                    : Type());
    if (given && given.hasRank() && given.getElementType() == getElementTypeOrSelf(type))
      return parseInput(list.str() + ": " + toText(cast<TensorType>(held).clone(given.getShape())),
                        held);
    return parseInput(text, held);
  }
  if (text.consume_front("@"))
    return readValue(text, type);
  bool isSparse = sparse::isSparse(type);
  type = sparse::withoutEncoding(type);
  FirstError complaint(type.getContext());
  llvm::Expected<Attribute> value = parseLiteral(text, type);
  if (value && fits(*value, type)) {
    auto elements = dyn_cast<ElementsAttr>(*value);
    std::string why = elements && !isSparse ? whyOversized(elements.getType()) : "";
    return why.empty() ? std::move(value) : llvm::createStringError(why);
  }
  std::string why = value ? complaint.message : llvm::toString(value.takeError());
  if (llvm::sys::fs::is_regular_file(text))
    why = "to read that file, write @" + text.str();
  return llvm::createStringError("'" + text.take_front(80) + "' is not a value of type " +
                                 toText(type) + (why.empty() ? "" : ": " + why));
}

llvm::Error pinInputs(FunctionOpInterface function, ArrayRef<std::string> inputs) {
  if (inputs.size() != function.getNumArguments())
    return llvm::createStringError("@" + function.getName() + " takes " +
                                   Twine(function.getNumArguments()) +
                                   " arguments, but --input was given " + Twine(inputs.size()) +
                                   " times; give one for each argument, in order");
  for (auto [index, text] : llvm::enumerate(inputs)) {
    llvm::Expected<Attribute> value = parseInput(text, function.getArgumentTypes()[index]);
    if (!value)
      return llvm::createStringError("--input for argument " + Twine(index) + " of @" +
                                     function.getName() + ": " + llvm::toString(value.takeError()));
    function.setArgAttr(index, hints::input, *value);
  }
  return llvm::Error::success();
}

std::vector<std::string> printResults(const Results &results) {
  const Layout &layout = results.layout;
  std::vector<std::string> lines;
  ArrayRef<Element> rest = results.row;
  for (Type type : results.types) {
    ArrayRef<Element> value = rest.take_front(layout.sizeOf(type));
    rest = rest.drop_front(value.size());
    if (llvm::none_of(value, std::mem_fn(&Element::isPoison))) {
      lines.push_back(toText(toAttribute(value, type, layout)));
      continue;
    }
    std::vector<std::string> scalars;
    forEachScalar(layout.runsOf(type), [&](const Scalar &scalar, size_t at) {
      scalars.push_back(value[at].isPoison() ? "#ub.poison"
                                             : toText(toAttribute(value.slice(at, scalar.size()),
                                                                  scalar.type, layout)));
    });
    lines.push_back(type.isIntOrIndexOrFloat() ? scalars.front()
                                               : "[" + llvm::join(scalars, ", ") + "]");
  }
  return lines;
}

} // namespace lockstep
