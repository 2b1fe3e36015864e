// Calls and branches, which `func`, `cf`, `spirv` and `llvm` all spell alike.
#pragma once

#include "reference/Decoder.h"

namespace lockstep::control {

/// The function that the current call op names, or null.
mlir::FunctionOpInterface calleeOf(Decoder &decoder);
void call(Decoder &decoder);

} // namespace lockstep::control
