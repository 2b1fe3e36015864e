// What the code that TableGen makes of the ops needs around it.
#pragma once

#include "lowerings/spirv_tosa/Relations.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVDialect.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/IR/Builders.h"

namespace lockstep::spirv_tosa {

template <typename... Ops>
void addMissing(mlir::Dialect &dialect) {
  auto add = [&](llvm::StringRef name, void (*insert)(mlir::Dialect &)) {
    if (!mlir::RegisteredOperationName::lookup(name, dialect.getContext()))
      insert(dialect);
  };
  (add(Ops::getOperationName(), mlir::RegisteredOperationName::insert<Ops>), ...);
}

} // namespace lockstep::spirv_tosa
