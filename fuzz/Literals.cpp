#include "fuzz/Literals.h"

#include "backends/Context.h"
#include "fuzz/Npy.h"
#include "fuzz/SparseFiles.h"
#include "reference/Values.h"
#include "reference/sparse/Format.h"
#include "reference/tosa/SpirvGraph.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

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

/// The sizes of nested lists, going by the first at each depth.
SmallVector<int64_t> shapeOfLists(StringRef text) {
  SmallVector<int64_t> shape(text.take_front(text.find_first_not_of("[ ")).count('['), 1);
  size_t depth = 0;
  size_t open = shape.size();
  for (char each : text) {
    depth += size_t(each == '[') - size_t(each == ']');
    open = each == ']' ? std::min(open, depth) : open;
    if (each == ',' && depth == open && depth > 0)
      ++shape[depth - 1];
  }
  return shape;
}

/// One scalar for all elements, nested lists, or one flat list for a static shape.
Attribute parseList(StringRef text, ShapedType type) {
  SmallVector<StringRef> words;
  llvm::SplitString(text, words, "[], \t\r\n");
  SmallVector<Attribute> scalars;
  for (StringRef word : words)
    if (!scalars.emplace_back(
            llvm::expectedToOptional(parseInput(word, type.getElementType())).value_or(nullptr)))
      return {};
  SmallVector<int64_t> shape = shapeOfLists(text);
  if (shape.size() > 1 || (shape.size() == 1 && !type.hasStaticShape()))
    type = type.cloneWith(shape, type.getElementType());
  if (!type.hasStaticShape() ||
      int64_t(scalars.size()) != (shape.empty() ? 1 : type.getNumElements()))
    return {};
  return DenseElementsAttr::get(type, scalars);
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
  if (bytes.starts_with("\x1f\x8b"))
    return llvm::createStringError("it is compressed; unpack it with gunzip");
  if (path.ends_with_insensitive(".mtx") ||
      bytes.take_front(32).contains_insensitive("%MatrixMarket"))
    return decodeMatrixMarket(bytes, type);
  if (path.ends_with_insensitive(".tns"))
    return decodeFrostt(bytes, type);
  return decodeNpy(bytes, sparse::withoutEncoding(type));
}

llvm::Expected<Attribute> readFile(StringRef path, Type type) {
  auto buffer = llvm::MemoryBuffer::getFile(path);
  llvm::Expected<Attribute> value = buffer ? decodeFile(path, (*buffer)->getBuffer(), type)
                                           : llvm::errorCodeToError(buffer.getError());
  return value ? std::move(value) : llvm::createFileError(path, value.takeError());
}

} // namespace

llvm::Expected<Attribute> parseInput(StringRef text, Type type) {
  text = text.trim();
  if (Type held = heldType(type); held != type) {
    // A graph's tensor may be given with its own type too.
    auto [list, written] = text.rsplit(':');
    bool isOwn = written.contains("!spirv.arm.tensor") || written.ends_with("xi64>");
    FirstError quiet(type.getContext());
    auto given = dyn_cast_or_null<ShapedType>(isOwn ? parseType(written.ltrim(), type.getContext())
                                                    : Type());
    if (given && given.hasRank() && given.getElementType() == getElementTypeOrSelf(type))
      return parseInput(list.str() + ": " + toText(cast<TensorType>(held).clone(given.getShape())),
                        held);
    return parseInput(text, held);
  }
  if (text.consume_front("@"))
    return readFile(text, type);
  type = sparse::withoutEncoding(type);
  FirstError quiet(type.getContext());
  bool isShaped = isa<VectorType, RankedTensorType>(type);
  Attribute value;
  if (text.contains(':') || (!isShaped && !type.isIntOrIndexOrFloat())) {
    value = parseAttribute(text, type.getContext());
  } else if (isShaped && text.starts_with("sparse<")) {
    if (cast<ShapedType>(type).hasStaticShape())
      value = parseAttribute(text, type.getContext(), type);
  } else if (isShaped) {
    StringRef list = text;
    if (list.consume_front("dense<"))
      list.consume_back(">");
    value = parseList(list.trim(), cast<ShapedType>(type));
  } else {
    value = isa<FloatType>(type) ? parseFloat(text, cast<FloatType>(type)) : Attribute();
    value = value ? value : parseAttribute(text, type.getContext(), type);
  }
  if (!fits(value, type))
    return llvm::createStringError("'" + text.take_front(80) + "' is not a value of type " +
                                   toText(type));
  return value;
}

llvm::Error pinInputs(FunctionOpInterface function, ArrayRef<std::string> inputs) {
  if (inputs.size() != function.getNumArguments())
    return llvm::createStringError(
        "@" + function.getName() + " takes " + Twine(function.getNumArguments()) +
        " arguments, but --input was given " + Twine(inputs.size()) + " times");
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
