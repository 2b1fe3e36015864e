#include "reference/tosa/Windows.h"

using namespace mlir;

namespace lockstep::tosaops {

Windows::Windows(ArrayRef<int64_t> shape) : batches(shape.front()) {
  for (int64_t size : shape.drop_front().drop_back())
    axes.push_back({size, size});
}

Windows::Windows(Setup &setup, Form form, ArrayRef<int64_t> kernel) : Windows(setup.shape(0)) {
  this->form = form;
  Dims pads = setup.list(form == Transposed ? "out_pad" : "pad");
  Dims strides = setup.list("stride");
  Dims dilations = form == Convolution ? setup.list("dilation") : Dims(axes.size(), 1);
  for (auto [index, axis] : llvm::enumerate(axes)) {
    axis = {axis.input, 0, kernel[index], strides[index], dilations[index], pads[2 * index]};
    auto [least, most] = std::minmax(pads[2 * index], pads[2 * index + 1]);
    setup.errorIf(axis.kernel < 1 || axis.stride < 1 || axis.dilation < 1,
                  "a kernel size, a stride or a dilation is not positive");
    setup.errorIf(form == Transposed ? least <= -axis.kernel
                                     : least < 0 || (form == Pooling && most >= axis.kernel),
                  "a pad is out of range");
    if (setup.hasFailed())
      return;
    if (form == Transposed) {
      axis.output = (axis.input - 1) * axis.stride + least + most + axis.kernel;
      continue;
    }
    int64_t room = axis.input - 1 + least + most - (axis.kernel - 1) * axis.dilation;
    setup.errorIf(room % axis.stride != 0, "the stride does not divide the padded input");
    axis.output = room / axis.stride + 1;
  }
  setup.require(countOf(kernel) <= maxValueElements, "a kernel exceeds level 8K");
}

Dims Windows::resultShape(int64_t channels) const {
  Dims shape = {batches};
  for (const Axis &axis : axes)
    shape.push_back(axis.output);
  shape.push_back(channels);
  return shape;
}

size_t Windows::tapCount() const {
  size_t count = 1;
  for (const Axis &axis : axes)
    count *= axis.kernel;
  return count;
}

int64_t Windows::sourceOf(const Axis &axis, int64_t output, int64_t tap) const {
  int64_t source = output * axis.stride - axis.before + tap * axis.dilation;
  if (form == Transposed) {
    int64_t spread = output - axis.before - tap;
    source = spread % axis.stride == 0 ? spread / axis.stride : padding;
  }
  return source >= 0 && source < axis.input ? source : padding;
}

void Windows::forEach(const Machine &machine,
                      function_ref<void(int64_t, ArrayRef<int64_t>)> visit) const {
  Dims shape = resultShape(1);
  Dims position(shape.size());
  SmallVector<int64_t, 32> taps(tapCount());
  do {
    // Each axis in turn multiplies the taps, from the back so that it can be done in place.
    taps[0] = position[0];
    int64_t count = 1;
    for (auto [index, axis] : llvm::enumerate(axes)) {
      for (int64_t outer = count; outer-- > 0;)
        for (int64_t pixel = taps[outer], tap = 0; tap < axis.kernel; ++tap) {
          int64_t source = sourceOf(axis, position[index + 1], tap);
          taps[outer * axis.kernel + tap] =
              pixel == padding || source == padding ? padding : pixel * axis.input + source;
        }
      count *= axis.kernel;
    }
    visit(position[0], taps);
  } while (!machine.hasStopped() && advance(position, shape));
}

} // namespace lockstep::tosaops
