// The program generators. They know ops, types and edge values, and no particular bug.
#pragma once

#include "fuzz/Choices.h"
#include "fuzz/Steering.h"
#include "oracles/Program.h"

namespace lockstep {

struct Generated {
  /// Valid, with each op on a line of its own number. It has no module if the generator saw at once
  /// that the types it drew are not the user's.
  Program program;
  /// Passes to run before the lowering, to vary the pipeline; may be empty.
  std::string prelude;
  /// If set, the whole pipeline, with upstream's passes.
  std::string pipeline;
};

using Generator = Generated (*)(mlir::MLIRContext *, Choices &, const Steering &);

/// `arith`, with some `math`, `scf`, `cf`, calls and tables, under some SPIR-V target environment.
Generated generateArith(mlir::MLIRContext *context, Choices &choices, const Steering &steering);

/// The `spirv` dialect's computing ops.
Generated generateSpirv(mlir::MLIRContext *context, Choices &choices, const Steering &steering);

/// Graphs of TOSA 1.0 operators on small tensors, under a target that allows them.
Generated generateTosa(mlir::MLIRContext *context, Choices &choices, const Steering &steering);

/// One or two `linalg` kernels over sparse tensors, with a pipeline whose vector length fits them.
Generated generateSparse(mlir::MLIRContext *context, Choices &choices, const Steering &steering);

} // namespace lockstep
