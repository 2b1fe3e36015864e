// The entry points through which `mlir-opt --load-pass-plugin` finds Lockstep's passes, and
// `--load-dialect-plugin` its ops.

#include "lowerings/Passes.h"
#include "lowerings/spirv_tosa/Ops.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Lockstep", LOCKSTEP_VERSION, lockstep::registerPasses};
}

extern "C" mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Lockstep", LOCKSTEP_VERSION,
          [](mlir::DialectRegistry *registry) { lockstep::registerSpirvTosaOps(*registry); }};
}
