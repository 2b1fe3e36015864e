// Which input positions each output position of a convolution or a pooling reads.
#pragma once

#include "reference/tosa/Setup.h"

namespace lockstep::tosaops {

/// The windows over a tensor whose first dimension is the batch and whose last is the channel. A
/// pixel is a position in all dimensions but the last, numbered in row-major order.
class Windows {
public:
  /// A tap that lies outside the input.
  static constexpr int64_t padding = -1;

  enum Form { Convolution, Transposed, Pooling };

  /// Reads and checks the op's pads, strides and dilations.
  Windows(Setup &setup, Form form, llvm::ArrayRef<int64_t> kernel);
  /// Each pixel of `shape` is a window of its own.
  explicit Windows(llvm::ArrayRef<int64_t> shape);

  /// The shape of a result with that many channels.
  Dims resultShape(int64_t channels) const;
  size_t tapCount() const;

  /// Calls `visit(batch, taps)` for each output pixel in order, until the machine stops. The taps
  /// are the input pixels under the kernel, in the kernel's order.
  void forEach(const Machine &machine,
               llvm::function_ref<void(int64_t, llvm::ArrayRef<int64_t>)> visit) const;

private:
  struct Axis {
    int64_t input;
    int64_t output;
    int64_t kernel = 1;
    int64_t stride = 1;
    int64_t dilation = 1;
    int64_t before = 0;
  };

  int64_t sourceOf(const Axis &axis, int64_t output, int64_t tap) const;

  Form form = Convolution;
  int64_t batches;
  llvm::SmallVector<Axis, 3> axes;
};

} // namespace lockstep::tosaops
