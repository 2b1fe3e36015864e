#include "fuzz/reproducer/Driver.h"

#include "fuzz/check/TestFile.h"
#include "oracles/Explain.h"
#include "reference/FloatSet.h"
#include "reference/Values.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace lockstep {
namespace {

class DriverBuilder {
public:
  DriverBuilder(MLIRContext *context, const Layout &layout)
      : b(UnknownLoc::get(context), context), layout(layout) {
    for (const char *dialect : {"arith", "func", "llvm", "tensor"})
      context->getOrLoadDialect(dialect);
  }

  /// `row` as a value of `declared`, of which `type` is the static form.
  Value constant(ArrayRef<Element> row, Type type, Type declared) {
    if (auto tensor = dyn_cast<RankedTensorType>(type)) {
      Value dense = arith::ConstantOp::create(b, attributeOf(row, tensor));
      return retype(dense, declared);
    }
    if (isPlain(type))
      return castTo(LLVM::ConstantOp::create(b, signless(type), attributeOf(row, signless(type))),
                    type);
    Value whole = spirv::UndefOp::create(b, type);
    for (size_t index = 0; index < Layout::memberCount(type); ++index) {
      Member member = layout.memberOf(type, index);
      Value part =
          constant(row.slice(member.offset, layout.sizeOf(member.type)), member.type, member.type);
      whole = spirv::CompositeInsertOp::create(b, part, whole, ArrayRef{int32_t(index)});
    }
    return whole;
  }

  ValueRange call(FunctionOpInterface callee, ValueRange operands) {
    if (auto function = dyn_cast<LLVM::LLVMFuncOp>(*callee))
      return LLVM::CallOp::create(b, function, operands).getResults();
    return create(isa<spirv::FuncOp>(callee) ? "spirv.FunctionCall" : "func.call", operands,
                  callee.getResultTypes(), NamedAttribute("callee", SymbolRefAttr::get(callee)))
        ->getResults();
  }

  /// The scalar at `offset` of `value`, whose static type is `type`.
  Value extract(Value value, Type type, size_t offset) {
    if (auto tensor = dyn_cast<RankedTensorType>(type)) {
      SmallVector<Value> operands(1 + tensor.getRank());
      operands[0] = retype(value, tensor);
      offset /= layout.scalarOf(type).size();
      for (int64_t axis = tensor.getRank(); axis-- > 0; offset /= tensor.getDimSize(axis))
        operands[1 + axis] =
            arith::ConstantIndexOp::create(b, int64_t(offset % tensor.getDimSize(axis)));
      Type element = tensor.getElementType();
      return extract(create("tensor.extract", operands, element)->getResult(0), element, 0);
    }
    if (isPlain(type)) {
      value = castTo(value, signless(type));
      if (!isa<VectorType>(type))
        return value;
      return LLVM::ExtractElementOp::create(
          b, value, integer(APInt(32, offset / layout.scalarOf(type).size())));
    }
    size_t index = Layout::memberCount(type) - 1;
    while (layout.memberOf(type, index).offset > offset)
      --index;
    Member member = layout.memberOf(type, index);
    return extract(spirv::CompositeExtractOp::create(b, value, ArrayRef{int32_t(index)}),
                   member.type, offset - member.offset);
  }

  /// What the driver returns for `value`. Fills in all of `driver` but its name.
  Value verdict(Value value, const Element *allowed, Driver &driver) {
    Scalar scalar = layout.scalarOf(value.getType());
    std::optional<APInt> bits = exactBits(allowed, scalar);
    bool isOneValue = bits && scalar.width <= 64 && !(allowed->state & Element::KnownNaN);
    driver.type = b.getIntegerType(isOneValue && scalar.width > 32 ? 64 : 32);
    if (!isOneValue) {
      driver.right = 1;
      driver.meaning = "1 if the result is allowed";
      return LLVM::ZExtOp::create(b, driver.type, isAllowed(value, allowed, scalar));
    }
    driver.right = scalar.width == 1 ? int64_t(bits->getZExtValue()) : bits->getSExtValue();
    driver.meaning = scalar.isFloat() ? "the bits of the result" : "the result";
    value = bitsOf(value, scalar);
    if (scalar.width == 1)
      return LLVM::ZExtOp::create(b, driver.type, value);
    return value.getType() == driver.type ? value : LLVM::SExtOp::create(b, driver.type, value);
  }

  ImplicitLocOpBuilder b;

private:
  static bool isPlain(Type type) { return type.isIntOrIndexOrFloat() || isa<VectorType>(type); }

  Operation *create(StringRef name, ValueRange operands, TypeRange results,
                    ArrayRef<NamedAttribute> attributes = {}) {
    return b.OpBuilder::create(OperationState(b.getLoc(), name, operands, results, attributes));
  }

  TypedAttr attributeOf(ArrayRef<Element> row, Type type) {
    return cast<TypedAttr>(toAttribute(row, type, layout));
  }

  /// The type that LLVM has for a scalar or a vector.
  Type signless(Type type) {
    Scalar scalar = layout.scalarOf(type);
    Type element = scalar.isFloat() ? scalar.type : b.getIntegerType(scalar.width);
    auto vector = dyn_cast<VectorType>(type);
    return vector ? vector.clone(element) : element;
  }

  /// Cancels out once the other side is lowered.
  Value castTo(Value value, Type type) {
    return value.getType() == type
               ? value
               : UnrealizedConversionCastOp::create(b, type, value).getResult(0);
  }

  /// The same tensor with more or fewer static sizes.
  Value retype(Value value, Type type) {
    return value.getType() == type ? value : create("tensor.cast", value, type)->getResult(0);
  }

  Value integer(const APInt &bits) {
    return LLVM::ConstantOp::create(b, b.getIntegerType(bits.getBitWidth()), bits);
  }

  Value bitsOf(Value value, const Scalar &scalar) {
    return scalar.isFloat() ? LLVM::BitcastOp::create(b, b.getIntegerType(scalar.width), value)
                            : value;
  }

  Value isAllowed(Value value, const Element *allowed, const Scalar &scalar) {
    if (!scalar.format) {
      APInt span(scalar.width, allowed->state & Element::Ranged ? allowed->extra : 0);
      Value excess =
          LLVM::SubOp::create(b, bitsOf(value, scalar), integer(loadBits(allowed, scalar.width)));
      return LLVM::ICmpOp::create(b, LLVM::ICmpPredicate::ule, excess, integer(span));
    }
    using enum LLVM::FCmpPredicate;
    FloatSet set = FloatSet::load(*allowed);
    if (!set.hasNumbers())
      return LLVM::FCmpOp::create(b, uno, value, value);
    if (scalar.width < 64)
      value = LLVM::FPExtOp::create(b, b.getF64Type(), value);
    auto compare = [&](LLVM::FCmpPredicate predicate, double bound) -> Value {
      return LLVM::FCmpOp::create(b, predicate, value,
                                  LLVM::ConstantOp::create(b, b.getF64FloatAttr(bound)));
    };
    Value isAbove = compare(set.nan ? uge : oge, set.lo);
    return LLVM::AndOp::create(b, isAbove, compare(set.nan ? ule : ole, set.hi));
  }

  Layout layout;
};

} // namespace

Driver addDriver(FunctionOpInterface callee, const Expectation &expectation, size_t element) {
  const Signature &signature = expectation.signature;
  Layout layout = signature.layout();
  DriverBuilder builder(callee.getContext(), layout);
  ImplicitLocOpBuilder &b = builder.b;
  Driver driver = {.name = "main"};
  while (SymbolTable::lookupSymbolIn(callee->getParentOp(), driver.name))
    driver.name += '_';
  b.setInsertionPointToEnd(callee->getBlock());
  auto main = func::FuncOp::create(b, driver.name, b.getFunctionType({}, {}));
  main->setAttr(driverMark, b.getUnitAttr());
  b.setInsertionPointToEnd(main.addEntryBlock());

  SmallVector<Value> operands;
  ArrayRef<Element> row = expectation.inputs[0];
  for (auto [type, declared] : llvm::zip(signature.arguments, callee.getArgumentTypes())) {
    operands.push_back(builder.constant(row.take_front(layout.sizeOf(type)), type, declared));
    row = row.drop_front(layout.sizeOf(type));
  }
  auto [result, offset] = locate(element, signature);
  Value scalar =
      builder.extract(builder.call(callee, operands)[result], signature.results[result], offset);
  func::ReturnOp::create(b, builder.verdict(scalar, &expectation.allowed[0][element], driver));
  main.setType(b.getFunctionType({}, driver.type));
  return driver;
}

} // namespace lockstep
