#include "oracles/Graphs.h"

#include "backends/Pipeline.h"
#include "reference/tosa/SpirvGraph.h"

using namespace mlir;

namespace lockstep {
namespace {

const Stage wayBack = {.pass = "lockstep-spirv-to-tosa"};

/// How the wider elements hold the narrower is the secret of the pass that widened them.
bool widensIntegers(TypeRange source, TypeRange lowered) {
  return llvm::any_of(llvm::zip(source, lowered), [](auto types) {
    auto from = dyn_cast<TensorType>(std::get<0>(types));
    auto to = dyn_cast<TensorType>(std::get<1>(types));
    return from && to && from.getElementType().isInteger() && to.getElementType().isInteger() &&
           from.getElementTypeBitWidth() != to.getElementTypeBitWidth();
  });
}

} // namespace

Signature withShapesOf(FunctionOpInterface lowered, Signature signature) {
  auto follow = [](MutableArrayRef<Type> types, TypeRange actual) {
    for (auto [type, other] : llvm::zip(types, actual)) {
      auto scalar = dyn_cast<RankedTensorType>(type);
      auto single = dyn_cast<RankedTensorType>(heldType(other));
      if (scalar && scalar.getRank() == 0 && single && single.getShape().equals(1))
        type = scalar.clone(single.getShape());
    }
  };
  follow(signature.arguments, lowered.getArgumentTypes());
  follow(signature.results, lowered.getResultTypes());
  return signature;
}

Prepared prepareOn(Backend &backend, Lowerer &finisher, ModuleOp module,
                   const Signature &signature) {
  FunctionOpInterface function = findFunction(module, signature.function);
  if (widensIntegers(signature.arguments, heldTypes(function.getArgumentTypes())) ||
      widensIntegers(signature.results, heldTypes(function.getResultTypes())))
    return CompileFailure{.message = "the lowered function has another signature"};
  if (!isGraph(function))
    return backend.prepare(module, withShapesOf(function, signature));
  auto back = finisher.compile({module.clone(), signature.function}, toPipeline(wayBack));
  if (auto *failure = std::get_if<CompileFailure>(&back))
    return CompileFailure{.message = failure->message};
  return backend.prepare(*std::get<Program>(back).module, withShapesOf(function, signature));
}

std::string finishingPipelineOn(Backend &backend, Lowerer &finisher, ModuleOp module,
                                const Signature &signature) {
  if (!isGraph(findFunction(module, signature.function)))
    return backend.finishingPipeline(module, signature);
  std::vector<Stage> stages = {wayBack};
  auto back = finisher.compile({module.clone(), signature.function}, toPipeline(wayBack));
  if (auto *program = std::get_if<Program>(&back))
    llvm::append_range(stages, llvm::cantFail(parseStages(
                                   backend.finishingPipeline(*program->module, signature))));
  return toPipeline(stages);
}

} // namespace lockstep
