// An `mlir-opt` that has only the `spirv` dialect, with the two ops of Mistaken.td.
#include "lowerings/spirv_tosa/Generated.h"

#include "mlir/Tools/mlir-opt/MlirOptMain.h"

using namespace mlir;
using namespace lockstep::spirv_tosa;

#define GET_OP_CLASSES
#include "tests/fuzz/conform/Ops.h.inc"
#define GET_OP_CLASSES
#include "tests/fuzz/conform/Ops.cpp.inc"

#include "tests/fuzz/conform/Availability.cpp.inc"

int main(int argc, char **argv) {
  DialectRegistry registry;
  registry.insert<spirv::SPIRVDialect>();
  registry.addExtension(+[](MLIRContext *, spirv::SPIRVDialect *dialect) {
    addMissing<LooseAddOp, StrictClzOp>(*dialect);
  });
  return asMainReturnCode(MlirOptMain(argc, argv, "Ops with wrong constraints\n", registry));
}
