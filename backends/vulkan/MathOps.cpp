#include "backends/vulkan/MathOps.h"

#include "backends/vulkan/ShaderBuilder.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;

namespace lockstep {
namespace {

/// The GL op with the same meaning on floats, or nothing.
StringRef namesakeOf(StringRef name) {
  return llvm::StringSwitch<StringRef>(name)
      .Case("acos", "Acos")
      .Case("acosh", "Acosh")
      .Case("asin", "Asin")
      .Case("asinh", "Asinh")
      .Case("atan", "Atan")
      .Case("atanh", "Atanh")
      .Case("ceil", "Ceil")
      .Case("cos", "Cos")
      .Case("cosh", "Cosh")
      .Case("exp", "Exp")
      .Case("exp2", "Exp2")
      .Case("floor", "Floor")
      .Case("fma", "Fma")
      .Case("log", "Log")
      .Case("log2", "Log2")
      .Case("roundeven", "RoundEven")
      .Case("rsqrt", "InverseSqrt")
      .Case("sin", "Sin")
      .Case("sinh", "Sinh")
      .Case("sqrt", "Sqrt")
      .Case("tan", "Tan")
      .Case("tanh", "Tanh")
      .Default("");
}

/// The arith op that does the same as an index op, with the same operands and attributes; or null.
Value expandIndex(Operation *op) {
  StringRef name = llvm::StringSwitch<StringRef>(op->getName().stripDialect())
                       .Case("add", "addi")
                       .Case("casts", "index_cast")
                       .Case("castu", "index_castui")
                       .Case("constant", "constant")
                       .Case("divs", "divsi")
                       .Case("divu", "divui")
                       .Case("mul", "muli")
                       .Case("rems", "remsi")
                       .Case("remu", "remui")
                       .Case("sub", "subi")
                       .Default("");
  if (name.empty())
    return nullptr;
  OpBuilder builder(op);
  return builder
      .create(op->getLoc(), builder.getStringAttr("arith." + name), op->getOperands(),
              op->getResultTypes(), op->getAttrDictionary().getValue())
      ->getResult(0);
}

class Expander {
public:
  Expander(Operation *op, const TypeConverter &types)
      : builder(op->getContext()), op(op), type(op->getResult(0).getType()),
        width(getElementTypeOrSelf(type).isIndex()
                  ? 32
                  : getElementTypeOrSelf(type).getIntOrFloatBitWidth()),
        types(types) {
    builder.setInsertionPoint(op);
  }

  /// The op's result, or null.
  Value expand() {
    StringRef name = op->getName().stripDialect();
    Value x = op->getOperand(0);
    if (name == "absi")
      return make<arith::MaxSIOp>(x, make<arith::SubIOp>(integer(type, 0), x));
    if (name == "absf")
      return make<arith::BitcastOp>(type, magnitude(x));
    if (name == "copysign")
      return make<arith::BitcastOp>(type,
                                    make<arith::OrIOp>(magnitude(x), sign(op->getOperand(1))));
    if (width > 32 || getElementTypeOrSelf(type).isIndex())
      return nullptr;
    if (name == "ctlz")
      return leadingZeros(x);
    if (name != "powf" && namesakeOf(name).empty())
      return nullptr;
    Type single = like(builder.getF32Type());
    SmallVector<Value> operands = op->getOperands();
    for (Value &operand : operands)
      operand = width < 32 ? make<arith::ExtFOp>(single, operand) : operand;
    Value result =
        name == "powf" ? power(operands[0], operands[1]) : gl(namesakeOf(name), operands);
    return width < 32 ? make<arith::TruncFOp>(type, result) : result;
  }

private:
  template <typename Op, typename... Arguments>
  Value make(Arguments... arguments) {
    return Op::create(builder, arguments...);
  }

  Type like(Type element) {
    auto vector = dyn_cast<VectorType>(type);
    return vector ? vector.clone(element) : element;
  }

  Value integer(Type of, int64_t value) {
    return createScalarOrSplatConstant(builder, builder.getLoc(), of, value);
  }

  Value masked(Value real, const APInt &mask) {
    Type bits = like(builder.getIntegerType(mask.getBitWidth()));
    Value kept = createScalarOrSplatConstant(builder, builder.getLoc(), bits, mask);
    return make<arith::AndIOp>(make<arith::BitcastOp>(bits, real), kept);
  }
  Value magnitude(Value real) { return masked(real, APInt::getSignedMaxValue(width)); }
  Value sign(Value real) { return masked(real, APInt::getSignMask(width)); }

  Value gl(StringRef name, ValueRange operands) {
    Type source = operands.front().getType();
    Type held = types.convertType(source);
    if (!held)
      held = source;
    auto inputs =
        llvm::map_to_vector(operands, [&](Value each) { return builder.bridge(each, held); });
    StringAttr full = builder.getStringAttr("spirv.GL." + name);
    return builder.bridge(
        builder.OpBuilder::create(builder.getLoc(), full, inputs, held)->getResult(0), source);
  }

  Value leadingZeros(Value x) {
    Type words = like(builder.getI32Type());
    // The highest bit of zero is number -1.
    Value highest = gl("FindUMsb", width < 32 ? make<arith::ExtUIOp>(words, x) : x);
    Value count = make<arith::SubIOp>(integer(words, width - 1), highest);
    return width < 32 ? make<arith::TruncIOp>(type, count) : count;
  }

  /// GLSL's power needs a positive base.
  Value power(Value x, Value y) {
    using Is = arith::CmpFPredicate;
    auto real = [&](float value) {
      return createScalarOrSplatConstant(builder, builder.getLoc(), x.getType(), APFloat(value));
    };
    auto choose = [&](Is predicate, Value a, Value b, Value onTrue, Value onFalse) {
      return make<arith::SelectOp>(make<arith::CmpFOp>(predicate, a, b), onTrue, onFalse);
    };
    Value zero = real(0);
    Value one = real(1);
    Value ofZero = choose(Is::OGT, y, zero, zero, real(INFINITY));
    Value size = choose(Is::OEQ, x, zero, ofZero, gl("Pow", {gl("FAbs", x), y}));
    Value half = make<arith::MulFOp>(y, real(0.5));
    Value whole = choose(Is::OEQ, gl("Floor", half), half, size, make<arith::NegFOp>(size));
    Value negative = choose(Is::OEQ, gl("Floor", y), y, whole, real(NAN));
    return choose(Is::OEQ, y, zero, one, choose(Is::OLT, x, zero, negative, size));
  }

  ShaderBuilder builder;
  Operation *op;
  Type type;
  unsigned width;
  const TypeConverter &types;
};

} // namespace

void expandMath(Operation *root, const TypeConverter &types) {
  root->walk([&](Operation *op) {
    StringRef dialect = op->getName().getDialectNamespace();
    if ((dialect != "math" && dialect != "index") || op->getNumResults() != 1)
      return;
    if (Value result = dialect == "math" ? Expander(op, types).expand() : expandIndex(op)) {
      op->getResult(0).replaceAllUsesWith(result);
      op->erase();
    }
  });
}

} // namespace lockstep
