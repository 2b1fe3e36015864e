#include "fuzz/InputSearch.h"

#include "backends/Inspect.h"
#include "fuzz/EdgeValues.h"
#include "fuzz/StoredSets.h"
#include "oracles/Program.h"
#include "oracles/SparseBoundary.h"
#include "reference/Values.h"
#include "reference/sparse/Operands.h"
#include "reference/tosa/SpirvGraph.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVTypes.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace lockstep {
namespace {

constexpr unsigned maxExhaustiveBits = 16;
/// The elements that the reference may compute for one program, over all its inputs.
constexpr uint64_t workLimit = 1 << 22;
constexpr uint64_t exhaustiveWorkLimit = 1 << 26;
/// The sizes that dynamic dimensions get, until one makes the program defined.
constexpr std::array<int64_t, 6> dynamicSizes = {3, 4, 2, 1, 8, 16};

/// Whether an op makes a tensor or a buffer with `value` as a size. Nearly every `index` would be
/// too large for that.
bool isSize(Value value) {
  return value.getType().isIndex() && llvm::any_of(value.getUsers(), [](Operation *user) {
           auto made = user->getNumResults() == 1 ? dyn_cast<ShapedType>(user->getResultTypes()[0])
                                                  : nullptr;
           return made && !made.hasStaticShape() &&
                  llvm::none_of(user->getOperandTypes(), llvm::IsaPred<ShapedType>);
         });
}

struct Argument {
  Type declared;
  ArrayRef<int64_t> shape;
  std::optional<Range> range;
  bool isSize = false;
  Attribute pinned;
  /// These are for a sparse tensor.
  std::optional<sparse::Format> format;
  TupleType packed;
  Runs runs;
  size_t offset = 0;
  size_t size = 0;
  /// For each style, how often it was drawn and how often the row then turned out poor.
  std::array<std::pair<unsigned, unsigned>, styleCount> record{};
};

/// Draws fresh rows while they mostly turn out well, and otherwise varies a few arguments of the
/// best row so far. It thus needs to know nothing about what the ops require.
class InputSearch final : public InputSource {
public:
  InputSearch(uint64_t seed, size_t rows, const Layout &layout)
      : choices(seed), values(choices), layout(layout), wanted(rows) {}

  llvm::Error read(FunctionOpInterface function) {
    for (auto [index, type] : llvm::enumerate(heldTypes(function.getArgumentTypes()))) {
      auto bad = [&](const Twine &why) {
        return llvm::createStringError("argument " + Twine(index) + why);
      };
      if (!(layout.supports(type) || sparse::isHeld(layout, type)) ||
          isa<BaseMemRefType, spirv::PointerType, LLVM::LLVMPointerType>(type))
        return bad(" has type " + toText(type) + ", for which no inputs can be made");
      Argument &argument = arguments.emplace_back(Argument{type});
      argument.isSize = isSize(function.getArgument(index));
      if (argument.isSize)
        argument.range = Range::integers(0, 9);
      DictionaryAttr attributes = function.getArgAttrDict(index);
      if (!attributes || attributes.empty())
        continue;
      Attribute range = attributes.get(hints::range);
      argument.range = range ? Range::fromAttribute(range) : argument.range;
      if (range && !argument.range)
        return bad(" has a malformed " + hints::range);
      if (auto shape = attributes.getAs<DenseI64ArrayAttr>(hints::shape))
        argument.shape = shape.asArrayRef();
      argument.pinned = attributes.get(hints::input);
      isPinned |= argument.pinned != nullptr;
      if (auto elements = dyn_cast_or_null<ElementsAttr>(argument.pinned))
        argument.shape = elements.getShapedType().getShape();
      auto tensor = dyn_cast<RankedTensorType>(type);
      if (tensor && !argument.shape.empty() &&
          (failed(verifyCompatibleShape(argument.shape, tensor.getShape())) ||
           *llvm::min_element(argument.shape) < 0 ||
           !(sparse::isSparse(type) || layout.supports(tensor.clone(argument.shape)))))
        return bad(" is given a shape that does not fit " + toText(type));
    }
    // The program was compiled for these shapes.
    if (hasSparseBoundary(function))
      for (auto [argument, type] : llvm::zip(arguments, chooseShapes(function)))
        argument.declared = type;
    harvest(function);
    return start();
  }

  ArrayRef<Type> types() const override { return resolved; }

  size_t expectedRows() const override { return isExhaustive ? attempts : rows; }

  std::optional<ArrayRef<Element>> next() override {
    // Trying every input of a program that seems to be defined on none would take long for nothing.
    if (isExhaustive && defined == 0 && tried == 4 * rows && tried < attempts) {
      isExhaustive = false;
      attempts = std::min(attempts, 2 * tried);
    }
    if (tried == attempts || (!isExhaustive && defined == rows))
      return std::nullopt;
    if (isExhaustive)
      enumerate(tried);
    else if (tried >= pinnedRows || !isPinned)
      draw();
    ++tried;
    return row;
  }

  void report(std::optional<size_t> constrained) override {
    defined += constrained.has_value();
    bool isGood = constrained && *constrained >= bestScore && *constrained > 0;
    for (auto [argument, style] : drawn) {
      ++argument->record[size_t(style)].first;
      argument->record[size_t(style)].second += !isGood;
    }
    drawn.clear();
    if (isGood && !isExhaustive && defined < rows) {
      best = row;
      bestScore = *constrained;
    }
    // Each poor fresh row is paid for by several careful ones.
    if (!isGood)
      debt = std::min(debt + (isVariation ? 1 : 6), 24U);
    // Most programs are defined on no input or on many, but finding the first can take long.
    if (defined == 1 && constrained && !isExhaustive)
      attempts = tried + 4 * rows;
  }

  bool reshape() override {
    bool isOpen = llvm::any_of(arguments, [](const Argument &argument) {
      auto tensor = dyn_cast<RankedTensorType>(argument.declared);
      return tensor && !tensor.hasStaticShape() && argument.shape.empty();
    });
    return isOpen && ++sizeIndex < dynamicSizes.size() && !llvm::errorToBool(start());
  }

private:
  void harvest(FunctionOpInterface function) {
    auto note = [&](Type type) {
      if (auto integer = dyn_cast<IntegerType>(getElementTypeOrSelf(type)))
        if (integer.getWidth() > 1 && !llvm::is_contained(values.widths, integer.getWidth()))
          values.widths.push_back(integer.getWidth());
    };
    llvm::for_each(function.getArgumentTypes(), note);
    function.walk([&](Operation *op) {
      llvm::for_each(op->getResultTypes(), note);
      if (op->getNumOperands() == 0 && op->getNumResults() == 1)
        if (auto value = op->getAttrOfType<IntegerAttr>("value"))
          values.constants.push_back(value.getValue().sextOrTrunc(64).getZExtValue());
    });
    work = Census(function).elements + 1;
  }

  llvm::Error start() {
    resolved.clear();
    size_t width = 0;
    uint64_t bits = 0;
    for (Argument &argument : arguments) {
      Type type = argument.declared;
      if (auto tensor = dyn_cast<RankedTensorType>(type); tensor && !tensor.hasStaticShape()) {
        SmallVector<int64_t> shape(argument.shape.empty() ? tensor.getShape() : argument.shape);
        llvm::replace(shape, ShapedType::kDynamic, dynamicSizes[sizeIndex]);
        type = tensor.clone(shape);
      }
      argument.format = sparse::Format::of(type);
      if (argument.format) {
        size_t entries =
            std::max(maxDrawnEntries(*argument.format), sparse::countEntries(argument.pinned));
        if (llvm::Error error =
                sparse::packedType(*argument.format, entries).moveInto(argument.packed))
          return error;
        type = argument.packed;
        bits += maxExhaustiveBits;
      }
      if (!layout.supports(type))
        return llvm::createStringError("an argument of type " + toText(type) + " is too large");
      resolved.push_back(type);
      argument.runs = layout.runsOf(type);
      argument.offset = width;
      width += argument.size = layout.sizeOf(type);
      for (const Run &run : argument.runs)
        bits += run.count * run.scalar.width;
    }
    row.resize(width);
    tried = defined = 0;
    isExhaustive = bits <= maxExhaustiveBits && wanted > 1 &&
                   (work << bits) <= exhaustiveWorkLimit && !isPinned;
    rows = std::clamp<uint64_t>(workLimit / (work + width), 1, wanted);
    attempts = isExhaustive ? size_t(1) << bits : wanted == 1 ? 1 : 4 * rows + 4;
    draw();
    for (auto [argument, type] : llvm::zip(arguments, resolved)) {
      if (!argument.pinned)
        continue;
      if (llvm::Error error =
              fromAttribute(argument.pinned, type, layout,
                            MutableArrayRef(row).slice(argument.offset, argument.size)))
        return error;
    }
    return llvm::Error::success();
  }

  void enumerate(uint64_t number) {
    for (const Argument &argument : arguments)
      forEachScalar(argument.runs, [&](const Scalar &scalar, size_t at) {
        fromBits(APInt(64, number).trunc(scalar.width), scalar, &row[argument.offset + at]);
        number >>= scalar.width;
      });
  }

  void draw() {
    isVariation = !best.empty() && (debt > 0 || (isPinned && choices.percent(50)));
    if (isVariation) {
      debt -= debt > 0;
      row = best;
      for (uint64_t count = 1 + choices.below(2); count > 0; --count) {
        Argument &argument = arguments[choices.below(arguments.size())];
        redraw(argument, styleFor(argument), /*keepsRange=*/true);
      }
      return;
    }
    // While nothing has worked, every other row is tame throughout.
    bool isTame = best.empty() && tried % 2 == 1;
    bool keepsRanges = best.empty() || choices.below(64) != 0;
    for (Argument &argument : arguments)
      redraw(argument,
             isTame ? choices.pick({Style::Small, Style::Count, Style::Tiny}) : styleFor(argument),
             keepsRanges);
  }

  /// Styles that have served the argument poorly get rarer, but stay possible.
  Style styleFor(const Argument &argument) {
    for (int attempt = 0;; ++attempt) {
      Style style = values.anyStyle();
      auto [uses, poor] = argument.record[size_t(style)];
      if (poor == 0 || best.empty() || attempt == 6 ||
          choices.below(uses + 1) >= std::min(2 * poor, uses - uses / 8))
        return style;
    }
  }

  void redraw(Argument &argument, Style style, bool keepsRange) {
    drawn.emplace_back(&argument, style);
    static const std::optional<Range> none;
    auto fill = [&](ArrayRef<Run> runs, Element *to) {
      values.fill(runs, style, keepsRange || argument.isSize ? argument.range : none, to);
    };
    if (!argument.format)
      return fill(argument.runs, &row[argument.offset]);
    drawSparse(*argument.format, argument.packed, layout, choices, fill,
               MutableArrayRef(row).slice(argument.offset, argument.size));
  }

  Choices choices;
  EdgeValues values;
  Layout layout;
  size_t wanted;
  uint64_t work = 1;
  SmallVector<Argument, 8> arguments;
  SmallVector<Type> resolved;
  size_t sizeIndex = 0;

  bool isExhaustive = false;
  bool isPinned = false;
  size_t rows = 0;
  size_t attempts = 0;
  size_t tried = 0;
  size_t defined = 0;

  std::vector<Element> row;
  SmallVector<std::pair<Argument *, Style>> drawn;
  std::vector<Element> best;
  size_t bestScore = 0;
  unsigned debt = 0;
  bool isVariation = false;
};

} // namespace

InputFactory searchInputs(uint64_t seed, size_t rows, bool isPatient) {
  return [=](FunctionOpInterface function,
             const Layout &layout) -> llvm::Expected<std::unique_ptr<InputSource>> {
    auto search = std::make_unique<InputSearch>(seed, rows, layout);
    search->isPatient = isPatient;
    if (llvm::Error error = search->read(function))
      return error;
    return search;
  };
}

} // namespace lockstep
