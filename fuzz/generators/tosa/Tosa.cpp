// Graphs of TOSA 1.0 operators, and the passes to run before they are lowered.
#include "backends/Inspect.h"
#include "fuzz/generators/Generators.h"
#include "fuzz/generators/tosa/Dialect.h"
#include "fuzz/generators/tosa/Site.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace lockstep {
namespace tosagen {
namespace {

constexpr unsigned leastOps = 6;
constexpr unsigned mostOps = 9;

/// With no more bits of arguments than this, every input is tried, whatever the ranges say.
constexpr int64_t fewBits = 16;

using Mix = SmallVector<const Operator *, 64>;

/// An operator with more signatures and parameters has more ways to go wrong, and comes more often.
unsigned weightOf(const Operator &definition) {
  return 1 + (definition.operands.size() > 2) + (definition.signatures.size() > 7) +
         2 * (definition.signatures.size() > 20);
}

/// A small mix makes ops meet their like, which is what many rewrites look for. With `relative`, it
/// has only operators of that one's family.
Mix chooseMix(Workshop &workshop, unsigned share, const Operator *relative = nullptr) {
  Mix mix;
  for (const Operator *each : buildableOperators())
    if ((!relative || each->family == relative->family) && workshop.choices.percent(share) &&
        workshop.steering.allowsOp(("tosa." + each->name).str()))
      mix.append(weightOf(*each), each);
  return mix;
}

/// Brings an integer sum back to a narrow type and clamps it, as a quantized network does.
void requantize(Graph &graph, const Tensor &sum) {
  for (unsigned attempt = 0; attempt < 3; ++attempt)
    if (std::optional<Tensor> narrow = apply(graph, "rescale", sum)) {
      apply(graph, "clamp", *narrow);
      return;
    }
}

void grow(Graph &graph) {
  Workshop &workshop = graph.function.workshop;
  Choices &choices = graph.choices;
  Mix mix = choices.percent(25) ? chooseMix(workshop, 60, choices.pick(buildableOperators()))
                                : chooseMix(workshop, choices.pick({5, 10, 25, 100}));
  for (unsigned attempt = 0; graph.room() > 0 && attempt < 200; ++attempt) {
    // A mix that makes little headway is widened.
    if (mix.empty() || attempt == 60)
      mix = chooseMix(workshop, 100);
    if (mix.empty())
      return;
    const Operator &definition = *choices.pick(mix);
    std::optional<Tensor> result;
    if (!choices.percent(workshop.constantShare / 2 + 3))
      result = applyToKnown(graph, definition);
    if (!result && (graph.tensors().empty() || choices.percent(40)))
      result = applyToFresh(graph, definition);
    // Many an op cancels or absorbs another of its name.
    if (result && choices.percent(12))
      apply(graph, definition, *result);
    else if (result && definition.family == tosaops::Family::Tensor &&
             definition.operands.size() > 3 && !isFloat(result->kind()) && choices.percent(60))
      requantize(graph, *result);
  }
}

int64_t argumentBitsOf(func::FuncOp function) {
  int64_t bits = 0;
  for (auto [index, type] : llvm::enumerate(function.getArgumentTypes())) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    auto sizes = function.getArgAttrOfType<DenseI64ArrayAttr>(index, hints::shape);
    if (tensor)
      bits += tensor.getElementTypeBitWidth() *
              llvm::product_of(sizes ? sizes.asArrayRef() : tensor.getShape());
  }
  return bits;
}

/// Fills `module`, and returns whether the graph has enough ops and inputs.
bool generateGraph(ModuleOp module, Choices &choices, const Steering &steering) {
  Workshop workshop(module, choices, steering, "tosa.const");
  workshop.constantAttribute = "values";
  Graph graph(workshop, choices.between(leastOps, mostOps));
  grow(graph);
  FunctionBuilder &function = graph.function;
  SmallVector<Value> outputs = workshop.ops ? function.unusedValues() : SmallVector<Value>();
  func::ReturnOp::create(function.builder, function.location(), outputs);
  auto finished = function.finish<func::FuncOp>("f", ValueRange(outputs).getTypes());
  return workshop.ops >= leastOps && argumentBitsOf(finished) > fewBits;
}

std::string choosePrelude(Choices &choices, const Census &census) {
  static constexpr std::array<StringLiteral, 5> passes = {
      "tosa-optional-decompositions", "canonicalize", "tosa-layerwise-constant-fold",
      "tosa-reduce-transposes", "tosa-infer-shapes"};
  unsigned share = choices.pick({0, 0, 40, 70, 100});
  // MLIR lowers this op only by way of others.
  bool needsFirst = census.hasOpsLike("tosa.transpose_conv2d") && choices.percent(80);
  SmallVector<StringRef, passes.size()> chosen;
  for (int64_t index : anyOrder(choices, passes.size()))
    if (choices.percent(share) || (index == 0 && needsFirst))
      chosen.push_back(passes[index]);
  return chosen.empty() ? "" : "func.func(" + llvm::join(chosen, ",") + ")";
}

} // namespace
} // namespace tosagen

Generated generateTosa(MLIRContext *context, Choices &choices, const Steering &steering) {
  tosagen::loadDialects(context);
  Program program = {.name = "f"};
  for (unsigned attempt = 0; attempt < 8; ++attempt) {
    program.module = ModuleOp::create(UnknownLoc::get(context));
    if (tosagen::generateGraph(*program.module, choices, steering))
      break;
  }
  tosagen::attachTarget(*program.module);
  std::string prelude = tosagen::choosePrelude(choices, Census(*program.module));
  return {std::move(program), std::move(prelude)};
}

} // namespace lockstep
