#include "lowerings/Passes.h"

#include "mlir/Pass/PassRegistry.h"

void lockstep::registerPasses() {
  mlir::registerPass([] { return createArithToSPIRVPass(); });
  mlir::registerPass([] { return createSparseVectorizePass(); });
  mlir::registerPass([] { return createSPIRVToLLVMPass(); });
  mlir::registerPass([] { return createTosaToLinalgPass(); });
}
