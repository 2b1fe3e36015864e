#include "oracles/Boundary.h"

#include "backends/Inspect.h"
#include "reference/FloatSet.h"
#include "reference/Values.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace lockstep {
namespace {

bool differInWidth(Type a, Type b, const Layout &layout) {
  if (a == b || isa<BaseMemRefType>(b) || !layout.supports(a) || !layout.supports(b))
    return false;
  return layout.scalarOf(a).width != layout.scalarOf(b).width;
}

Type withElement(Type type, Type element) {
  auto vector = dyn_cast<VectorType>(type);
  return vector ? vector.clone(element) : element;
}

/// Floats of 8 bits or fewer travel as their bits, since few targets can convert them.
bool travelsAsBits(Type element) {
  return !isa<FloatType>(element) || element.getIntOrFloatBitWidth() <= 8;
}

/// The type that stands for `type` at the boundary.
Type wordFor(Type type) {
  Type element = isa<VectorType>(type) ? getElementTypeOrSelf(type) : type;
  if (!element.isSignlessIntOrFloat())
    return type;
  unsigned width = element.getIntOrFloatBitWidth();
  if (width == 1 || width == 32 || width >= 64)
    return type;
  Builder builder(type.getContext());
  return withElement(type, travelsAsBits(element)
                               ? Type(builder.getIntegerType(width < 32 ? 32 : 64))
                               : builder.getF32Type());
}

Type bitsTypeOf(Type type) {
  return withElement(type, IntegerType::get(type.getContext(),
                                            getElementTypeOrSelf(type).getIntOrFloatBitWidth()));
}

Value narrow(OpBuilder &builder, Value word, Type type) {
  if (!travelsAsBits(getElementTypeOrSelf(type)))
    return arith::TruncFOp::create(builder, word.getLoc(), type, word);
  Value bits = arith::TruncIOp::create(builder, word.getLoc(), bitsTypeOf(type), word);
  return bits.getType() == type ? bits
                                : arith::BitcastOp::create(builder, word.getLoc(), type, bits);
}

Value widen(OpBuilder &builder, Value value) {
  Type type = value.getType();
  if (!travelsAsBits(getElementTypeOrSelf(type)))
    return arith::ExtFOp::create(builder, value.getLoc(), wordFor(type), value);
  if (bitsTypeOf(type) != type)
    value = arith::BitcastOp::create(builder, value.getLoc(), bitsTypeOf(type), value);
  return arith::ExtUIOp::create(builder, value.getLoc(), wordFor(type), value);
}

} // namespace

bool changesWidths(FunctionOpInterface source, FunctionOpInterface lowered, const Layout &layout) {
  auto castChangesWidth = [&](Operation *op) {
    return isa_and_nonnull<UnrealizedConversionCastOp>(op) && op->getNumOperands() == 1 &&
           differInWidth(op->getOperand(0).getType(), op->getResult(0).getType(), layout);
  };
  for (auto [type, argument] : llvm::zip(source.getArgumentTypes(), lowered.getArguments()))
    if (differInWidth(type, argument.getType(), layout) ||
        llvm::any_of(argument.getUsers(), castChangesWidth))
      return true;
  for (Operation *exit : returnsOf(lowered))
    for (auto [type, result] : llvm::zip(source.getResultTypes(), exit->getOperands()))
      if (differInWidth(type, result.getType(), layout) || castChangesWidth(result.getDefiningOp()))
        return true;
  return false;
}

bool wrapInWords(FunctionOpInterface function) {
  auto arguments = llvm::map_to_vector(function.getArgumentTypes(), wordFor);
  auto results = llvm::map_to_vector(function.getResultTypes(), wordFor);
  Type wrapped = FunctionType::get(function.getContext(), arguments, results);
  if (!isa<func::FuncOp>(function) || wrapped == function.getFunctionType() ||
      !SymbolTable::symbolKnownUseEmpty(function, function->getParentOp()))
    return false;
  function.getContext()->loadDialect<arith::ArithDialect>();
  function.setType(wrapped);
  OpBuilder builder = OpBuilder::atBlockBegin(&function.front());
  for (auto [argument, word] : llvm::zip(function.getArguments(), arguments)) {
    Type type = argument.getType();
    if (type == word)
      continue;
    SmallVector<OpOperand *> uses(llvm::make_pointer_range(argument.getUses()));
    argument.setType(word);
    Value value = uses.empty() ? Value() : narrow(builder, argument, type);
    for (OpOperand *use : uses)
      use->set(value);
  }
  for (Operation *exit : returnsOf(function)) {
    builder.setInsertionPoint(exit);
    for (auto [result, word] : llvm::zip(exit->getOpOperands(), results))
      if (result.get().getType() != word)
        result.set(widen(builder, result.get()));
  }
  return true;
}

bool fitsRuns(ArrayRef<Element> row, ArrayRef<Run> narrow) {
  bool fits = true;
  forEachScalar(narrow, [&](const Scalar &scalar, size_t at) {
    FloatSet set = FloatSet::load(row[at]);
    if (wordFor(scalar.type) == scalar.type || row[at].isPoison())
      return;
    fits &= travelsAsBits(scalar.type) ? llvm::isUIntN(scalar.width, row[at].word)
                                       : set.nan || scalar.format->roundToNearest(set.lo) == set.lo;
  });
  return fits;
}

void convertRow(MutableArrayRef<Element> row, ArrayRef<Run> source, ArrayRef<Run> target) {
  Element *element = row.data();
  for (auto [from, to] : llvm::zip(source, target)) {
    // Integers keep their bits and floats their values, so most elements need no change.
    for (size_t i = 0; i < from.count; ++i, element += from.scalar.size()) {
      if (!from.scalar.format != !to.scalar.format)
        fromBits(someBits(element, from.scalar).zextOrTrunc(to.scalar.width), to.scalar, element);
      else if ((element->state & Element::KnownNaN) && from.scalar.type != to.scalar.type)
        *element = floatFromBits(to.scalar.format->encode(std::nan("")), *to.scalar.format);
    }
  }
}

} // namespace lockstep
