#include "fuzz/generators/sparse/Kernel.h"

#include "fuzz/generators/sparse/Body.h"
#include "fuzz/generators/sparse/Nest.h"
#include "oracles/Program.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace lockstep::sparsegen {
namespace {

class KernelBuilder {
public:
  KernelBuilder(FunctionBuilder &function, unsigned lanes, const Tensor &first)
      : function(function), builder(function.builder), choices(function.choices), first(first),
        nest(drawNest(builder.getContext(), choices, lanes, first.axes)),
        scalars(function, nest.isReduction.size()) {}

  Tensor build() {
    Type type = first.value ? getElementTypeOrSelf(first.value) : drawElement();
    Operation *kernel = nest.isNamed && !type.isIndex()
                            ? buildNamed<linalg::DotOp, linalg::MatvecOp, linalg::VecmatOp,
                                         linalg::MatmulOp, linalg::BatchMatmulOp>(type)
                            : buildGeneric(type);
    return {kernel->getResult(0), nest.operands.back().axes};
  }

private:
  Type drawElement() {
    if (choices.percent(2))
      return choices.pick<Type>({builder.getType<Float8E4M3FNType>(),
                                 builder.getType<Float8E5M2Type>(), builder.getIndexType()});
    if (choices.percent(35))
      return choices.pick<Type>({builder.getF32Type(), builder.getF32Type(), builder.getF32Type(),
                                 builder.getF64Type(), builder.getF16Type(),
                                 builder.getBF16Type()});
    if (choices.percent(20))
      return builder.getIntegerType(choices.pick({1, 1, 1, 4, 13, 13, 24, 48}));
    return builder.getIntegerType(choices.pick({8, 16, 32, 32, 32, 32, 64}));
  }

  /// Where the elements should lie for `element` to be of use. Edge values still turn up.
  std::optional<Range> rangeFor(BlockArgument element) {
    if (llvm::is_contained(scalars.divisors, element))
      return Range::integers(1, -1);
    if (!isa<FloatType>(element.getType()))
      return std::nullopt;
    for (Operation *user : element.getUsers())
      if (isa<arith::FPToSIOp, arith::FPToUIOp>(user))
        return Range::floats(0, widthOf(user->getResult(0).getType()) < 8 ? 0.9 : 100);
    return choices.percent(70) ? std::optional(Range::floats(choices.pick({-4, 0}), 4))
                               : std::nullopt;
  }

  RankedTensorType typeOf(const Operand &operand, Type element, Attribute encoding) {
    auto sizes = llvm::map_to_vector<3>(operand.axes, [&](const Axis &axis) {
      return choices.percent(dynamicShare) ? ShapedType::kDynamic : axis.size;
    });
    return RankedTensorType::get(sizes, element, encoding);
  }

  static SmallVector<int64_t, 3> sizesOf(const Operand &operand) {
    return llvm::map_to_vector<3>(operand.axes, [](const Axis &axis) { return axis.size; });
  }

  Attribute encodingOf(const Operand &operand, Source source) {
    return drawEncoding(builder.getContext(), choices, operand.axes, source);
  }

  Value argument(const Operand &operand, BlockArgument element, Attribute encoding) {
    RankedTensorType type = typeOf(operand, element.getType(), encoding);
    return function.argument(type, rangeFor(element), sizesOf(operand));
  }

  Value input(unsigned index, BlockArgument element) {
    const Operand &operand = nest.operands[index];
    if (index == 0 && first.value)
      return first.value;
    if (!operand.isSparse)
      return argument(operand, element, {});
    if (!choices.percent(4))
      return argument(operand, element, encodingOf(operand, Source::Argument));
    Operand other = operand;
    if (choices.percent(50))
      std::swap(other.axes.front().depth, other.axes.back().depth);
    Value source = argument(
        operand, element, choices.percent(50) ? encodingOf(other, Source::Argument) : Attribute());
    return convert(function, source, encodingOf(operand, Source::Computed));
  }

  Value output(BlockArgument element, TypedAttr identity) {
    const Operand &operand = nest.operands.back();
    if (nest.operands.size() == 1)
      return input(0, element);
    if (identity && !operand.isSparse)
      return scalars.constant(DenseElementsAttr::get(
          RankedTensorType::get(sizesOf(operand), element.getType()), Attribute(identity)));
    if (!operand.isSparse && (nest.isNamed || !element.use_empty() || choices.percent(50)))
      return argument(operand, element, {});
    RankedTensorType type =
        typeOf(operand, element.getType(),
               operand.isSparse ? encodingOf(operand, Source::Computed) : Attribute());
    SmallVector<Value, 3> sizes;
    for (auto [axis, size] : llvm::zip(operand.axes, type.getShape()))
      if (ShapedType::isDynamic(size))
        sizes.push_back(scalars.constant(builder.getIndexAttr(axis.size)));
    return function.create("tensor.empty", sizes, type)->getResult(0);
  }

  /// A tensor for each argument of `block`.
  SmallVector<Value, 4> operandsFor(Block &block, TypedAttr identity) {
    SmallVector<Value, 4> operands;
    for (BlockArgument element : block.getArguments().drop_back())
      operands.push_back(input(element.getArgNumber(), element));
    operands.push_back(output(block.getArguments().back(), identity));
    return operands;
  }

  /// Gives `block` an argument for each operand, most of them of `type`.
  void addElements(Block &block, Type type) {
    for (size_t index = 0; index < nest.operands.size(); ++index) {
      bool isFixed = index + 1 == nest.operands.size() || (index == 0 && first.value);
      Type own = isFixed || choices.percent(82) ? type : drawElement();
      // The named ops cast by fewer rules.
      if (nest.isNamed && (own.isIndex() || widthOf(own) >= widthOf(type) ||
                           isa<FloatType>(own) != isa<FloatType>(type)))
        own = type;
      block.addArgument(own, function.location());
    }
  }

  template <typename... Ops>
  Operation *buildNamed(Type type) {
    Block elements;
    addElements(elements, type);
    SmallVector<Value, 4> operands = operandsFor(elements, {});
    Value start = operands.pop_back_val();
    Operation *kernel = nullptr;
    ((kernel = nest.form->namedOp == Ops::getOperationName()
                   ? Ops::create(builder, function.location(), start.getType(), operands, start)
                   : kernel),
     ...);
    return kernel;
  }

  Operation *buildGeneric(Type type) {
    Outline outline = {.type = type,
                       .isProduct = nest.form->isProduct,
                       .reductionLoops = unsigned(llvm::count(nest.isReduction, true))};
    SmallVector<AffineMap, 4> maps;
    for (const Operand &operand : nest.operands) {
      outline.isSparse.push_back(operand.isSparse);
      maps.push_back(
          AffineMap::get(nest.isReduction.size(), 0, operand.subscripts, builder.getContext()));
    }
    Region region;
    Block &block = region.emplaceBlock();
    addElements(block, type);
    Body body;
    function.within(&block, [&] {
      body = drawBody(scalars, block, outline);
      linalg::YieldOp::create(builder, function.location(), body.yielded);
    });
    SmallVector<Value, 4> operands = operandsFor(block, body.identity);
    auto iterators = llvm::map_to_vector(nest.isReduction, [](bool isReduction) {
      return isReduction ? utils::IteratorType::reduction : utils::IteratorType::parallel;
    });
    auto kernel =
        linalg::GenericOp::create(builder, function.location(), operands.back().getType(),
                                  ArrayRef(operands).drop_back(), operands.back(), maps, iterators);
    kernel.getRegion().takeBody(region);
    return kernel;
  }

  FunctionBuilder &function;
  OpBuilder &builder;
  Choices &choices;
  const Tensor &first;
  Nest nest;
  Scalars scalars;
  /// Of the sizes in types, in percent.
  unsigned dynamicShare = choices.pick({0, 0, 0, 0, 0, 0, 0, 50, 100, 100});
};

} // namespace

Tensor addKernel(FunctionBuilder &function, unsigned lanes, const Tensor &first) {
  return KernelBuilder(function, lanes, first).build();
}

Value convert(FunctionBuilder &function, Value tensor, Attribute encoding) {
  Type type = cast<RankedTensorType>(tensor.getType()).cloneWithEncoding(encoding);
  return function.create("sparse_tensor.convert", tensor, type)->getResult(0);
}

} // namespace lockstep::sparsegen
