// Running a `spirv.ARM.Graph`, which no backend takes as it is.
#pragma once

#include "backends/Backend.h"
#include "oracles/Lowering.h"

namespace lockstep {

/// `signature`, with the shape [1] where that has replaced rank 0 in `lowered`. A graph has no
/// tensor of rank 0. The rows of inputs and results stay the same.
Signature withShapesOf(mlir::FunctionOpInterface lowered, Signature signature);

/// `Backend::prepare` and `Backend::finishingPipeline`, for any module. A graph is first taken back
/// to `tosa`, by `finisher`.
Prepared prepareOn(Backend &backend, Lowerer &finisher, mlir::ModuleOp module,
                   const Signature &signature);
std::string finishingPipelineOn(Backend &backend, Lowerer &finisher, mlir::ModuleOp module,
                                const Signature &signature);

} // namespace lockstep
