#include "lowerings/spirv_tosa/Ops.h"

#include "lowerings/spirv_tosa/Generated.h"

// For the generated code that stands outside the ops' namespace.
using namespace mlir;
using namespace lockstep::spirv_tosa;

#define GET_OP_CLASSES
#include "lowerings/spirv_tosa/Ops.h.inc"
#define GET_OP_CLASSES
#include "lowerings/spirv_tosa/Ops.cpp.inc"

#include "lowerings/spirv_tosa/Availability.cpp.inc"

void lockstep::registerSpirvTosaOps(mlir::DialectRegistry &registry) {
  registry.addExtension(+[](mlir::MLIRContext *, mlir::spirv::SPIRVDialect *dialect) {
    addMissing<
#define GET_OP_LIST
#include "lowerings/spirv_tosa/Ops.cpp.inc"
        >(*dialect);
  });
}
