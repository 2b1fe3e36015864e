// `mlir-opt` with this project's pass and Lockstep's lowerings.
#include "Doubling.h"

#include "lockstep/lowerings/Passes.h"
#include "mlir/InitAllDialects.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

int main(int argc, char **argv) {
  registerDoubling();
  lockstep::registerPasses();
  mlir::DialectRegistry registry;
  mlir::registerAllDialects(registry);
  return mlir::asMainReturnCode(mlir::MlirOptMain(argc, argv, "my-opt\n", registry));
}
