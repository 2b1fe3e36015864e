// The entry point through which `mlir-opt --load-pass-plugin` finds Lockstep's passes.

#include "lowerings/Passes.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Lockstep", LOCKSTEP_VERSION, lockstep::registerPasses};
}
