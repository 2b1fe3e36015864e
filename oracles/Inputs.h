// Where the oracle gets its inputs.
#pragma once

#include "reference/Layout.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace lockstep {

class InputSource {
public:
  virtual ~InputSource() = default;

  /// The arguments' types, with static shapes.
  virtual llvm::ArrayRef<mlir::Type> types() const = 0;

  virtual size_t expectedRows() const = 0;

  /// The next row of arguments, valid until the next call; nothing once there are enough.
  virtual std::optional<llvm::ArrayRef<Element>> next() = 0;

  /// Says how the last row fared: how many output elements it constrains, or nothing if its
  /// behaviour is undefined.
  virtual void report(std::optional<size_t> constrained) = 0;

  /// Called when no row was defined. Starts over, with other sizes for dynamic dimensions if there
  /// are any left to try; returns whether it did.
  virtual bool reshape() = 0;

  /// Whether a few rows may run for very long, if none ends soon.
  bool isPatient = true;
};

/// Fails if a hint on the function is malformed.
using InputFactory = std::function<llvm::Expected<std::unique_ptr<InputSource>>(
    mlir::FunctionOpInterface, const Layout &)>;

} // namespace lockstep
