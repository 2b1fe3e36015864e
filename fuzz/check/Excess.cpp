#include "fuzz/check/Excess.h"

#include "oracles/Program.h"
#include "reference/Values.h"
#include "reference/sparse/Format.h"
#include "reference/tensor/Strided.h"

#include "mlir/Dialect/LLVMIR/LLVMAttrs.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace lockstep {
namespace {

constexpr unsigned maxBracketDepth = 256;
/// Of one affine expression, which is a tree that deep.
constexpr unsigned maxOperators = 1024;
/// Inlining nests locations more deeply than anyone writes brackets.
constexpr unsigned maxAttributeDepth = 1024;
/// Of one type or attribute, with its aliases written out.
constexpr uint64_t maxParts = 1 << 22;

std::string tooDeep(StringRef what, unsigned limit) {
  return llvm::formatv("{0} nested more than {1:N} deep; flatten them", what, limit);
}

bool startsWithOperator(StringRef text) {
  switch (text.front()) {
  case '+':
  case '-':
  case '*':
    return true;
  default:
    return llvm::isSpace(text.front()) &&
           llvm::any_of(std::array{"mod", "floordiv", "ceildiv"},
                        [&](StringRef word) { return text.drop_front().starts_with(word); });
  }
}

/// Measures each type and attribute once, and never goes deeper than the limits.
class Gauge {
public:
  std::optional<Excess> find(Operation *op, unsigned depth) {
    auto excess = [&](std::string message) {
      // A location that is too deep cannot be searched.
      bool isPlain = measure(Attribute(op->getLoc()), 0).depth <= maxAttributeDepth;
      return Excess{isPlain ? placeOf(op->getLoc()) : Place(), std::move(message)};
    };
    if (depth > maxBracketDepth)
      return excess(tooDeep("regions are", maxBracketDepth));
    Extent most;
    auto note = [&](auto element) {
      Extent extent = measure(element, 0);
      most = {std::max(most.depth, extent.depth), std::max(most.parts, extent.parts)};
    };
    note(Attribute(op->getLoc()));
    note(Attribute(op->getAttrDictionary()));
    llvm::for_each(op->getResultTypes(), note);
    for (Region &region : op->getRegions())
      for (Block &block : region)
        for (BlockArgument argument : block.getArguments()) {
          note(argument.getType());
          note(Attribute(argument.getLoc()));
        }
    if (most.depth > maxAttributeDepth)
      return excess(tooDeep("types, attributes or locations are", maxAttributeDepth));
    if (most.parts > maxParts)
      return excess(llvm::formatv("a type or an attribute has more than {0:N} parts once its "
                                  "aliases are written out; make it smaller",
                                  maxParts));
    for (Region &region : op->getRegions())
      for (Operation &inner : region.getOps())
        if (std::optional<Excess> found = find(&inner, depth + 1))
          return found;
    return std::nullopt;
  }

private:
  struct Extent {
    unsigned depth = 0;
    uint64_t parts = 0;
  };

  template <typename Element>
  Extent measure(Element element, unsigned above) {
    if (above > maxAttributeDepth)
      return {above, 1};
    // The entry also ends the walk of a type that contains itself.
    if (auto [entry, isNew] = known.try_emplace(element.getAsOpaquePointer()); !isNew)
      return entry->second;
    Extent whole = {1, 1};
    auto add = [&](auto part) {
      Extent extent = measure(part, above + 1);
      whole = {std::max(whole.depth, extent.depth + 1),
               llvm::SaturatingAdd(whole.parts, extent.parts)};
    };
    element.walkImmediateSubElements(add, add);
    // These share much, and are printed once each.
    if constexpr (std::is_same_v<Element, Attribute>)
      if (isa<LocationAttr, LLVM::DINodeAttr>(element))
        whole.parts = 1;
    return known[element.getAsOpaquePointer()] = whole;
  }

  llvm::DenseMap<const void *, Extent> known;
};

} // namespace

std::optional<Excess> findExcess(StringRef text) {
  unsigned depth = 0;
  unsigned operators = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    StringRef rest = text.substr(at);
    switch (rest.front()) {
    case '"':
      for (++at; at < text.size() && text[at] != '"' && text[at] != '\n'; ++at)
        at += text[at] == '\\';
      break;
    case '/':
      at += rest.starts_with("//") ? std::min(rest.find('\n'), rest.size()) : 0;
      break;
    case '<':
    case '>':
      // The comparisons of an integer set, and the end of an arrow.
      if (!rest.drop_front().starts_with("=") && !text.take_front(at).ends_with("-"))
        depth += rest.front() == '<' ? 1 : -(depth > 0);
      break;
    case '(':
    case '[':
    case '{':
      ++depth;
      break;
    case ')':
    case ']':
    case '}':
      depth -= depth > 0;
      break;
    case ',':
    case ':':
    case '=':
      operators = 0;
      break;
    default:
      operators += startsWithOperator(rest);
    }
    if (depth <= maxBracketDepth && operators <= maxOperators)
      continue;
    StringRef before = text.take_front(at);
    return Excess{
        {before.count('\n') + 1, at - before.rfind('\n')},
        depth > maxBracketDepth
            ? tooDeep("brackets are", maxBracketDepth)
            : llvm::formatv("an expression has more than {0:N} operators; split it", maxOperators)};
  }
  return std::nullopt;
}

std::optional<Excess> findExcess(Operation *root) { return Gauge().find(root, 0); }

std::string whyOversized(Type type) {
  auto integer = dyn_cast<IntegerType>(getElementTypeOrSelf(type));
  if (integer && integer.getWidth() > 0 && !Layout(64).supports(integer))
    return toText(type) + " is wider than the reference's integers; use a narrower type";
  auto shaped = dyn_cast<ShapedType>(type);
  if (shaped && shaped.hasStaticShape() && !sparse::isSparse(type) &&
      countOf(shaped.getShape()) > maxValueElements)
    return llvm::formatv("{0} is past the limit of {1:N} elements; use a smaller shape", type,
                         maxValueElements);
  return "";
}

std::optional<Excess> findOversizedValue(Operation *root) {
  std::optional<Excess> found;
  auto look = [&](Value value) {
    if (std::string why = found ? "" : whyOversized(value.getType()); !why.empty())
      found = {placeOf(value.getLoc()), why};
  };
  root->walk<WalkOrder::PreOrder>([&](Block *block) {
    llvm::for_each(block->getArguments(), look);
    for (Operation &op : *block)
      llvm::for_each(op.getResults(), look);
  });
  return found;
}

} // namespace lockstep
