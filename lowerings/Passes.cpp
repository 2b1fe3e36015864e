#include "lowerings/Passes.h"

#include "lowerings/sparsifier/Sparsifier.h"

#include "mlir/Pass/PassRegistry.h"

void lockstep::registerPasses() {
  mlir::registerPass([] { return createArithToSPIRVPass(); });
  mlir::registerPass([] { return createSparseVectorizePass(); });
  mlir::registerPass([] { return createSPIRVToLLVMPass(); });
  registerSparsifier();
  mlir::registerPass([] { return createTosaToLinalgPass(); });
  mlir::registerPass([] { return createTosaToSPIRVPass(); });
  mlir::registerPass([] { return createSPIRVToTosaPass(); });
}
