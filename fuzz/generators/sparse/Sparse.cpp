// Programs of one or two kernels over sparse tensors.
#include "fuzz/generators/Generators.h"
#include "fuzz/generators/SparsePipelines.h"
#include "fuzz/generators/sparse/Kernel.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "oracles/SparseBoundary.h"

using namespace mlir;

namespace lockstep {
namespace sparsegen {
namespace {

/// A program that the steering rules out is drawn anew, this many times at most.
constexpr unsigned attempts = 12;

void fill(ModuleOp module, Choices &choices, const Steering &steering, unsigned lanes) {
  Workshop workshop(module, choices, steering, "arith.constant");
  FunctionBuilder function(workshop);
  Tensor result = addKernel(function, lanes, {});
  auto isSparse = [&] {
    return bool(cast<RankedTensorType>(result.value.getType()).getEncoding());
  };
  if (!result.axes.empty() && choices.percent(isSparse() ? 25 : 3)) {
    if (!isSparse() || choices.percent(20))
      result.value =
          convert(function, result.value,
                  drawEncoding(module.getContext(), choices, result.axes, Source::Computed));
    if (choices.percent(80))
      result = addKernel(function, lanes, result);
  }
  if (isSparse() && choices.percent(15))
    result.value = convert(function, result.value, {});
  func::ReturnOp::create(function.builder, function.location(), result.value);
  // The bodies of named ops come with the location of the op.
  function.finish<func::FuncOp>("f", result.value.getType())
      .walk<WalkOrder::PreOrder>([&](Operation *op) { op->setLoc(workshop.nextLocation()); });
}

bool isAllowed(ModuleOp module, const Steering &steering) {
  Target target(module);
  WalkResult result = module.getBodyRegion().walk(
      [&](Operation *op) { return WalkResult(success(steering.allows(op, target))); });
  return !result.wasInterrupted();
}

} // namespace
} // namespace sparsegen

Generated generateSparse(MLIRContext *context, Choices &choices, const Steering &steering) {
  for (StringRef dialect : {"arith", "func", "linalg", "math", "sparse_tensor", "tensor"})
    context->getOrLoadDialect(dialect);
  unsigned lanes = choices.pick({1, 2, 2, 3, 4, 4, 4, 4, 5, 8, 8, 16});
  Program program = {.name = "f"};
  for (unsigned attempt = 0; attempt < sparsegen::attempts; ++attempt) {
    program.module = ModuleOp::create(UnknownLoc::get(context));
    sparsegen::fill(*program.module, choices, steering, lanes);
    if (sparsegen::isAllowed(*program.module, steering))
      break;
  }
  std::string pipeline = drawSparsePipeline(choices, choices.percent(2) ? 0 : lanes,
                                            !llvm::errorToBool(checkRuntimeTypes(*program.module)));
  return {.program = std::move(program), .pipeline = std::move(pipeline)};
}

} // namespace lockstep
