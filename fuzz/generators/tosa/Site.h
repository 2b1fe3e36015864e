// One op as it is made, and the recipes that make each operator legal and predictable.
#pragma once

#include "fuzz/generators/tosa/Graph.h"

namespace lockstep::tosagen {

using tosaops::Operator;
using tosaops::Signature;

/// An op whose signature and main operand are chosen.
class Site {
public:
  Site(Graph &graph, const Operator &definition, const Signature &signature, Tensor input)
      : graph(graph), choices(graph.choices), builder(graph.function.builder),
        definition(definition), signature(signature), input(std::move(input)) {}

  void set(llvm::StringRef name, mlir::Attribute value) { attributes.append(name, value); }
  void setFlag(llvm::StringRef name, bool value) { set(name, builder.getBoolAttr(value)); }
  void setList(llvm::StringRef name, llvm::ArrayRef<int64_t> numbers) {
    set(name, builder.getDenseI64ArrayAttr(numbers));
  }
  /// Sets `axis` to one of the input's, and returns it.
  size_t chooseAxis();

  /// Adds the op, unless it is too large or steered away from. The attributes that the signature
  /// implies, and those that may have any value, are set here.
  void finish(llvm::ArrayRef<Tensor> operands, const Shape &shape, Bounds bounds = {});

  Graph &graph;
  Choices &choices;
  mlir::OpBuilder &builder;
  const Operator &definition;
  const Signature &signature;
  Tensor input;
  /// Whether the op may round in more than one way.
  bool isLoose = false;
  /// What the op gave, if it was added.
  std::optional<Tensor> result;

private:
  mlir::NamedAttrList attributes;
};

/// Where the main operand must lie for the op to be predictable.
using Domain = Bounds (*)(const Signature &, Choices &);

struct Recipe {
  llvm::StringRef name;
  void (*build)(Site &);
  /// Null if the op takes every value.
  Domain domain = nullptr;
  /// Changes a shape of a legal rank into one that the op takes; null if it takes all.
  void (*adjust)(Shape &) = nullptr;
};

// One list per file of recipes.
llvm::ArrayRef<Recipe> elementwiseRecipes();
llvm::ArrayRef<Recipe> conversionRecipes();
llvm::ArrayRef<Recipe> layoutRecipes();
llvm::ArrayRef<Recipe> tensorRecipes();
llvm::ArrayRef<Recipe> controlRecipes();

/// The operators that have a recipe. The others come with these: constants and `variable`.
llvm::ArrayRef<const Operator *> buildableOperators();

/// Tries to add an op of `definition` whose main operand is `input`; returns what it gave.
std::optional<Tensor> apply(Graph &graph, const Operator &definition, const Tensor &input);
inline std::optional<Tensor> apply(Graph &graph, llvm::StringRef name, const Tensor &input) {
  return apply(graph, *tosaops::operatorNamed(name), input);
}

/// The same, on a tensor in scope, which is reshaped if need be.
std::optional<Tensor> applyToKnown(Graph &graph, const Operator &definition);
/// The same, on a new argument or constant.
std::optional<Tensor> applyToFresh(Graph &graph, const Operator &definition);

/// Tries to add one elementwise op that keeps the type of `input`; returns `input` if none fits.
Tensor applyAnyElementwise(Graph &graph, const Tensor &input);

/// Tries to reshape `input` to some shape of `rank`.
std::optional<Tensor> reshapeToRank(Graph &graph, const Tensor &input, int64_t rank);

} // namespace lockstep::tosagen
