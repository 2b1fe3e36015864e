// Tensors at the boundary of an `llvm.func`, by MLIR's documented convention for memrefs.
#pragma once

#include "reference/llvm/Image.h"

namespace lockstep {

/// A descriptor is two pointers, an offset, and then the sizes and the strides. An argument's is
/// spread over as many arguments, and all results come in one struct.
class Descriptors {
public:
  /// Nothing unless `function` is an `llvm.func` whose signature stands for these types, and one of
  /// them is a tensor.
  static std::optional<Descriptors> of(mlir::FunctionOpInterface function, const Layout &layout,
                                       mlir::TypeRange arguments, mlir::TypeRange results);

  /// Puts the tensors of `row` in new memory, and sets the function's arguments.
  void pass(Machine &machine, llvm::ArrayRef<Element> row, llvm::ArrayRef<Slot> slots) const;
  /// Appends to `row` what the function's results stand for.
  void collect(Machine &machine, llvm::ArrayRef<Slot> slots, std::vector<Element> &row);

  /// With the shapes that were last collected.
  llvm::SmallVector<mlir::Type> resultTypes() const;

private:
  struct Port {
    Port(const Layout &layout, mlir::Type type);

    mlir::Type type;
    size_t elements;
    /// These are for a tensor.
    std::optional<Image> image;
    size_t bytes = 0;
    Dims shape;
  };

  llvm::SmallVector<Port, 0> arguments;
  llvm::SmallVector<Port, 0> results;
};

} // namespace lockstep
