#include "lowerings/tosa_to_linalg/Window.h"

using namespace mlir;

namespace lockstep::tosa_to_linalg {

Window::Window(TosaBuilder &b)
    : b(b), pad(b.numbers("pad")), stride(b.numbers("stride")), dilation(stride.size(), 1) {
  if (b.attribute("dilation"))
    dilation.assign(b.numbers("dilation"));
}

Sizes Window::resultSizes(TosaBuilder::Values kernel, function_ref<Value()> channels) const {
  return b.resultSizes(stride.size() + 2, [&](unsigned dimension) {
    if (dimension > stride.size())
      return channels();
    Value size = b.sizeOf(b.input(0), dimension);
    if (dimension == 0)
      return size;
    unsigned axis = dimension - 1;
    Value last = b.add(size, pad[2 * size_t{axis}] + pad[2 * axis + 1] - 1);
    Value reach = b.mul(b.sub(kernel[axis], 1), dilation[axis]);
    return b.add(b.div(b.sub(last, reach), stride[axis]), 1);
  });
}

Value Window::padded(Value tensor, Value scalar) const {
  SmallVector<int64_t> amounts(pad.size() + 4, 0);
  llvm::copy(pad, amounts.begin() + 2);
  return b.pad(tensor, amounts, scalar);
}

SmallVector<NamedAttribute, 2> Window::attributes() const {
  return {{"strides", b.rewriter.getI64TensorAttr(stride)},
          {"dilations", b.rewriter.getI64TensorAttr(dilation)}};
}

} // namespace lockstep::tosa_to_linalg
