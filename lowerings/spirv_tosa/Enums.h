// The enumerations of the instruction set. An attribute holds one as an i32.
#pragma once

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/OpImplementation.h"

#include "lowerings/spirv_tosa/Enums.h.inc"
