#include "fuzz/generators/tosa/Site.h"

#include "fuzz/generators/tosa/Dialect.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace mlir;

namespace lockstep::tosagen {
namespace {

const llvm::StringMap<Recipe> &recipes() {
  static const llvm::StringMap<Recipe> all = [] {
    llvm::StringMap<Recipe> byName;
    for (ArrayRef<Recipe> list : {elementwiseRecipes(), conversionRecipes(), layoutRecipes(),
                                  tensorRecipes(), controlRecipes()})
      for (const Recipe &recipe : list)
        byName.try_emplace(recipe.name, recipe);
    return byName;
  }();
  return all;
}

/// The operand that has the signature's input type. Control flow carries a tensor of any rank.
tosaops::Operand mainOperandOf(const Operator &definition) {
  auto main = llvm::find_if(definition.operands, [](auto &each) { return each.field != nullptr; });
  return main == definition.operands.end() ? tosaops::Operand() : *main;
}

bool takesShape(const Operator &definition, const Shape &shape) {
  tosaops::Operand main = mainOperandOf(definition);
  if (int64_t(shape.size()) < main.leastRank || int64_t(shape.size()) > main.greatestRank)
    return false;
  Shape adjusted = shape;
  if (auto adjust = recipes().at(definition.name).adjust)
    adjust(adjusted);
  return adjusted == shape;
}

bool takesKind(const Signature &signature, Kind kind) {
  return signature.input == kind || signature.input == Kind::None;
}

bool mayUse(const Graph &graph, Kind kind) {
  const Workshop &workshop = graph.function.workshop;
  return kind == Kind::None ||
         (llvm::is_contained(graph.habits.kinds, kind) &&
          workshop.steering.allowsType(tosaops::typeOf(kind, graph.context), workshop.target));
}

/// One of the signatures that the program may use and for which `fits` holds; or null.
const Signature *chooseSignature(Graph &graph, const Operator &definition,
                                 function_ref<bool(const Signature &)> fits) {
  SmallVector<const Signature *, 32> found;
  for (const Signature &each : definition.signatures)
    if (fits(each) && mayUse(graph, each.input) && mayUse(graph, each.output) &&
        mayUse(graph, each.weight))
      found.append(each.mode == "INEXACT_ROUND" ? 1 : 4, &each);
  return found.empty() ? nullptr : graph.choices.pick(found);
}

Bounds domainOf(Graph &graph, const Operator &definition, const Signature &signature) {
  Domain domain = recipes().at(definition.name).domain;
  return domain ? domain(signature, graph.choices) : Bounds();
}

std::optional<Tensor> build(Graph &graph, const Operator &definition, const Signature &signature,
                            const Tensor &input) {
  if (graph.room() < 1)
    return std::nullopt;
  Site site(graph, definition, signature, input);
  recipes().at(definition.name).build(site);
  return site.result;
}

/// A signature of `definition` that is predictable on `input`, whatever its shape; or null.
const Signature *signatureFor(Graph &graph, const Operator &definition, const Tensor &input,
                              bool keepsKind = false) {
  // The integer that comes of a loose float is often unknown.
  bool staysFloat = input.isLoose && isFloat(input.kind()) && graph.choices.percent(70);
  const Signature *signature = chooseSignature(graph, definition, [&](const Signature &each) {
    return takesKind(each, input.kind()) &&
           (!(keepsKind || staysFloat) || each.output == each.input ||
            (!keepsKind && isFloat(each.output)));
  });
  return signature && input.isWithin(domainOf(graph, definition, *signature)) ? signature : nullptr;
}

} // namespace

size_t Site::chooseAxis() {
  size_t axis = choices.below(input.rank());
  set("axis", builder.getI32IntegerAttr(int32_t(axis)));
  return axis;
}

void Site::finish(ArrayRef<Tensor> operands, const Shape &shape, Bounds bounds) {
  if (countOf(shape) > maxElements)
    return;
  OperationName name(("tosa." + definition.name).str(), graph.context);
  for (StringAttr attribute : name.getAttributeNames()) {
    if (attribute == "acc_type")
      set(attribute, TypeAttr::get(tosaops::typeOf(signature.accumulator, graph.context)));
    else if (attribute == "mode" || attribute == "rounding_mode")
      set(attribute, modeNamed(graph.context, signature.mode));
    else if (attribute == "nan_mode")
      set(attribute, modeNamed(graph.context, choices.pick({"PROPAGATE", "IGNORE"})));
    else if ((attribute == "local_bound" && choices.percent(80)) || attribute == "round" ||
             attribute == "inverse")
      setFlag(attribute, choices.percent(50));
  }
  SmallVector<Type, 2> types(definition.results, typeOf(signature.output, shape, graph.context));
  Operation *op = graph.function.add(
      name.getStringRef(), llvm::map_to_vector(operands, [](auto &each) { return each.value; }),
      types, attributes);
  if (!op)
    return;
  isLoose |= llvm::any_of(operands, std::mem_fn(&Tensor::isLoose));
  for (Value value : op->getResults())
    graph.offer(*(result = Tensor{value, shape, bounds.storedAs(signature.output), isLoose}));
}

ArrayRef<const Operator *> buildableOperators() {
  static const auto all =
      llvm::filter_to_vector(llvm::make_pointer_range(tosaops::operators()),
                             [](const Operator *each) { return recipes().contains(each->name); });
  return all;
}

std::optional<Tensor> apply(Graph &graph, const Operator &definition, const Tensor &input) {
  const Signature *signature = signatureFor(graph, definition, input);
  if (!signature || !takesShape(definition, input.shape))
    return std::nullopt;
  return build(graph, definition, *signature, input);
}

std::optional<Tensor> applyToKnown(Graph &graph, const Operator &definition) {
  bool mayReshape = graph.room() > 1 && graph.choices.percent(25);
  std::optional<Tensor> input = graph.find([&](const Tensor &each) {
    return llvm::any_of(definition.signatures,
                        [kind = each.kind()](auto &one) { return takesKind(one, kind); }) &&
           (mayReshape || takesShape(definition, each.shape));
  });
  const Signature *signature = input ? signatureFor(graph, definition, *input) : nullptr;
  if (signature && !takesShape(definition, input->shape))
    input = reshapeToRank(graph, *input, mainOperandOf(definition).leastRank);
  if (!signature || !input || !takesShape(definition, input->shape))
    return std::nullopt;
  return build(graph, definition, *signature, *input);
}

std::optional<Tensor> applyToFresh(Graph &graph, const Operator &definition) {
  const Signature *signature =
      chooseSignature(graph, definition, [](const Signature &) { return true; });
  if (!signature)
    return std::nullopt;
  tosaops::Operand main = mainOperandOf(definition);
  int64_t rank = graph.choices.pick({0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 4, 5, 6});
  Shape shape = anyShape(graph.choices, std::clamp(rank, main.leastRank, main.greatestRank));
  if (auto adjust = recipes().at(definition.name).adjust)
    adjust(shape);
  Kind kind = signature->input != Kind::None ? signature->input
                                             : graph.choices.pick({Kind::I8, Kind::I32, Kind::F32});
  return build(graph, definition, *signature,
               graph.fresh(kind, shape, domainOf(graph, definition, *signature)));
}

Tensor applyAnyElementwise(Graph &graph, const Tensor &input) {
  for (unsigned attempt = 0; attempt < 12 && graph.room() > 0; ++attempt) {
    const Operator &definition =
        *tosaops::operatorNamed(graph.choices.pick(elementwiseRecipes()).name);
    if (const Signature *signature = signatureFor(graph, definition, input, /*keepsKind=*/true))
      if (std::optional<Tensor> result = build(graph, definition, *signature, input))
        return *result;
  }
  return input;
}

} // namespace lockstep::tosagen
