// Turns loads and stores into masked ones, gathers and scatters.
#include "lowerings/sparse_vectorize/Lanes.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace lockstep::sparse_vectorize {
namespace {

/// Where the lanes are: `offsets` elements past `buffer[base]`, or side by side if it is null.
struct Address {
  Value buffer;
  SmallVector<Value, 3> base;
  Value offsets;
};

/// Whether the element has unused bits in a buffer, as i1 and i13 do. In an LLVM vector it has
/// none.
bool isPadded(Type element) {
  return element.isIntOrFloat() && (element.getIntOrFloatBitWidth() < 8 ||
                                    !llvm::isPowerOf2_32(element.getIntOrFloatBitWidth()));
}

/// LLVM moves padded elements one by one under a mask that it does not know, and as packed bits
/// under one that it knows to be full. It cannot know the positions of a function's argument.
bool canLoadPaddedRun(const Plan &plan, const Access &access) {
  memref::LoadOp end = plan.loadOfEnd;
  auto positions = end ? end.getMemRef().getDefiningOp<sparse_tensor::ToPositionsOp>() : nullptr;
  return positions && isa<BlockArgument>(positions.getTensor()) && !access.stored &&
         access.buffer.getType().getElementTypeBitWidth() > 8;
}

/// The lanes of a subscript. Narrow coordinates stay in 32 bits, which makes for a faster gather.
Value offsetsOf(const Lanes &lanes, Value subscript) {
  auto cast = subscript.getDefiningOp<arith::IndexCastOp>();
  auto extension = cast ? cast.getIn().getDefiningOp<arith::ExtUIOp>() : nullptr;
  unsigned width = extension ? extension.getIn().getType().getIntOrFloatBitWidth() : 64;
  if (width < 32)
    return arith::ExtUIOp::create(lanes.builder, lanes.typeOf(lanes.builder.getI32Type()),
                                  lanes.allOf(extension.getIn()));
  return lanes.allOf(width == 32 && lanes.options.enableSIMDIndex32 ? extension.getIn()
                                                                    : subscript);
}

/// The address of lanes that differ only in their last subscript, which has a stride of one.
Address addressInRow(const Lanes &lanes, const Access &access) {
  Address address = {access.buffer};
  for (Value subscript : access.subscripts.drop_back())
    address.base.push_back(lanes.firstOf(subscript));
  Value last = access.subscripts.back();
  if (lanes.plan.variationOf(last) == Variation::Consecutive) {
    address.base.push_back(lanes.firstOf(last));
    return address;
  }
  auto sum = last.getDefiningOp<arith::AddIOp>();
  if (sum && lanes.plan.isUniform(sum.getLhs()) != lanes.plan.isUniform(sum.getRhs())) {
    bool isRightUniform = lanes.plan.isUniform(sum.getRhs());
    address.base.push_back(lanes.firstOf(sum->getOperand(isRightUniform)));
    last = sum->getOperand(!isRightUniform);
  } else {
    address.base.push_back(arith::ConstantIndexOp::create(lanes.builder, 0));
  }
  address.offsets = offsetsOf(lanes, last);
  return address;
}

/// The address in a flat view of the buffer. MLIR's vector ops step through rows only, and take the
/// stride for one whatever the type says.
Address addressInFlatView(const Lanes &lanes, const Access &access) {
  ImplicitLocOpBuilder &builder = lanes.builder;
  auto add = [&](Value a, Value b) { return builder.createOrFold<arith::AddIOp>(a, b); };
  auto multiply = [&](Value a, Value b) { return builder.createOrFold<arith::MulIOp>(a, b); };
  auto layout = memref::ExtractStridedMetadataOp::create(builder, access.buffer);
  Value one = arith::ConstantIndexOp::create(builder, 1);
  Value extent = one;
  Value base = arith::ConstantIndexOp::create(builder, 0);
  Value offsets = lanes.constant(builder.getIndexType(), 0);
  for (auto [subscript, size, stride] :
       llvm::zip(access.subscripts, layout.getSizes(), layout.getStrides())) {
    extent = add(extent, multiply(arith::SubIOp::create(builder, size, one), stride));
    if (lanes.plan.isUniform(subscript))
      base = add(base, multiply(lanes.firstOf(subscript), stride));
    else
      offsets = add(offsets, multiply(lanes.allOf(subscript), lanes.broadcast(stride)));
  }
  MemRefType type = access.buffer.getType();
  auto flat = MemRefType::get(ShapedType::kDynamic, type.getElementType(),
                              StridedLayoutAttr::get(type.getContext(), ShapedType::kDynamic, {1}),
                              type.getMemorySpace());
  Value view = memref::ReinterpretCastOp::create(
      builder, flat, layout.getBaseBuffer(), OpFoldResult(layout.getOffset()),
      {OpFoldResult(extent)}, {OpFoldResult(builder.getIndexAttr(1))});
  return {view, {base}, offsets};
}

/// Makes `address` one for a gather or a scatter that stays one. MLIR folds offsets 0, 1, 2 and so
/// on into a masked load or store, so they start at 1, from one element earlier.
void keepLanesApart(const Lanes &lanes, Address &address) {
  ImplicitLocOpBuilder &builder = lanes.builder;
  Value offsets = address.offsets ? address.offsets : lanes.numbers();
  if (!getElementTypeOrSelf(offsets).isIndex())
    return;
  address.offsets =
      arith::AddIOp::create(builder, offsets, lanes.constant(builder.getIndexType(), 1));
  address.base.back() = arith::SubIOp::create(builder, address.base.back(),
                                              arith::ConstantIndexOp::create(builder, 1));
}

} // namespace

Value widenAccess(const Lanes &lanes, const Access &access) {
  ImplicitLocOpBuilder &builder = lanes.builder;
  MemRefType type = access.buffer.getType();
  bool isInRow = type.isLastDimUnitStride() &&
                 llvm::all_of(access.subscripts.drop_back(),
                              [&](Value each) { return lanes.plan.isUniform(each); });
  Address address = isInRow ? addressInRow(lanes, access) : addressInFlatView(lanes, access);
  if (isPadded(type.getElementType()) && (address.offsets || !canLoadPaddedRun(lanes.plan, access)))
    keepLanesApart(lanes, address);

  auto &[buffer, base, offsets] = address;
  if (access.stored) {
    Value stored = lanes.allOf(access.stored);
    if (offsets)
      vector::ScatterOp::create(builder, Type(), buffer, base, offsets, lanes.mask, stored);
    else
      vector::MaskedStoreOp::create(builder, buffer, base, lanes.mask, stored);
    return {};
  }
  VectorType result = lanes.typeOf(type.getElementType());
  Value zeros = lanes.constant(type.getElementType(), 0);
  if (offsets)
    return vector::GatherOp::create(builder, result, buffer, base, offsets, lanes.mask, zeros);
  return vector::MaskedLoadOp::create(builder, result, buffer, base, lanes.mask, zeros);
}

} // namespace lockstep::sparse_vectorize
