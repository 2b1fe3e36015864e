// SPIR-V's instructions that combine the components of vectors and matrices.
#include "reference/scalar/Floats.h"

using namespace mlir;

namespace lockstep {
namespace {

using Vector = SmallVector<FloatSet, 4>;
using Formula = Vector (*)(const FloatMath &, ArrayRef<Vector>);

/// An op that Vulkan bounds by its defining formula. Where that can give NaN, anything is allowed.
Semantics inherited(Formula formula) {
  return [formula](Decoder &decoder) {
    FloatMath math = floats::mathFor(decoder, decoder.resultScalar());
    decoder.emit([formula, math = math.withVulkanBounds().unpreserved(),
                  slots = decoder.slots(decoder.op->getOperands()),
                  result = decoder.result()](Machine &) {
      SmallVector<Vector, 2> operands;
      for (const Slot &slot : slots)
        operands.push_back(llvm::map_to_vector<4>(ArrayRef(slot.data, slot.size), FloatSet::load));
      for (auto [index, set] : llvm::enumerate(formula(math, operands)))
        result.data[index] =
            set.nan && !math.followsOneExecution() ? Element::poison() : set.store();
    });
  };
}

Vector dot(const FloatMath &math, ArrayRef<Vector> x) { return {math.dot(x[0], x[1])}; }

Vector length(const FloatMath &math, ArrayRef<Vector> x) {
  return {evaluate(math, Library::Vulkan, Function::Sqrt, math.dot(x[0], x[0]))};
}

Vector distance(const FloatMath &math, ArrayRef<Vector> x) {
  Vector difference;
  for (auto [a, b] : llvm::zip(x[0], x[1]))
    difference.push_back(math.subtract(a, b));
  return length(math, difference);
}

Vector normalize(const FloatMath &math, ArrayRef<Vector> x) {
  FloatSet norm = length(math, x).front();
  FloatSet inverse = evaluate(math, Library::Vulkan, Function::Rsqrt, math.dot(x[0], x[0]));
  return llvm::map_to_vector<4>(x[0], [&](const FloatSet &component) {
    return math.either(math.divide(component, norm), math.multiply(component, inverse));
  });
}

Vector cross(const FloatMath &math, ArrayRef<Vector> x) {
  Vector result;
  for (size_t i = 1; i <= 3; ++i)
    result.push_back(
        math.dot({x[0][i % 3], math.negate(x[1][i % 3])}, {x[1][(i + 1) % 3], x[0][(i + 1) % 3]}));
  return result;
}

/// I - 2 dot(N, I) N.
Vector reflect(const FloatMath &math, ArrayRef<Vector> x) {
  FloatSet factor = math.multiply(FloatSet::of(-2), math.dot(x[1], x[0]));
  Vector result;
  for (auto [incident, normal] : llvm::zip(x[0], x[1]))
    result.push_back(math.multiplyAdd(factor, normal, incident));
  return result;
}

/// The product of column-major matrices whose shared dimension is `inner`.
Vector product(const FloatMath &math, ArrayRef<Vector> x, size_t inner) {
  size_t rows = x[0].size() / inner;
  Vector result;
  for (size_t column = 0; column < x[1].size(); column += inner) {
    for (size_t row = 0; row < rows; ++row) {
      Vector left;
      for (size_t k = 0; k < inner; ++k)
        left.push_back(x[0][k * rows + row]);
      result.push_back(math.dot(left, ArrayRef(x[1]).slice(column, inner)));
    }
  }
  return result;
}

template <size_t Inner>
Vector productOver(const FloatMath &math, ArrayRef<Vector> x) {
  return product(math, x, Inner);
}

/// A vector on the left is a matrix of one row, and on the right a matrix of one column.
void matrixProduct(Decoder &decoder) {
  size_t inner = Layout::memberCount(decoder.op->getOperand(0).getType());
  if (inner < 2 || inner > 4)
    return decoder.unsupported("a dimension above 4");
  inherited(std::array{productOver<2>, productOver<3>, productOver<4>}[inner - 2])(decoder);
}

void transpose(Decoder &decoder) {
  decoder.emit([from = decoder.operand(0), to = decoder.result(),
                columns = Layout::memberCount(decoder.op->getOperand(0).getType())](Machine &) {
    size_t rows = from.size / columns;
    for (size_t at = 0; at < from.size; ++at)
      to.data[at % rows * columns + at / rows] = from.data[at];
  });
}

/// A scalar operand packs four 8-bit components. With an accumulator, only the last addition
/// saturates, and an earlier overflow gives poison.
Semantics integerDot(bool leftIsSigned, bool rightIsSigned) {
  return [=](Decoder &decoder) {
    bool isPacked = decoder.op->getOperand(0).getType().isInteger();
    decoder.emit([=, operands = decoder.slots(decoder.op->getOperands()),
                  from = isPacked ? 8 : decoder.operandScalar(0).width,
                  to = decoder.resultScalar().width, result = decoder.result().data](Machine &) {
      *result = Element::poison();
      for (const Slot &slot : operands)
        if (std::any_of(slot.data, slot.data + slot.size, std::mem_fn(&Element::isPoison)))
          return;
      auto component = [&](const Slot &slot, size_t i, bool isSigned) -> __int128 {
        uint64_t bits = isPacked ? uint8_t(slot.data->word >> (8 * i)) : slot.data[i].word;
        return isSigned ? __int128(llvm::SignExtend64(bits, from)) : __int128(bits);
      };
      __int128 least = leftIsSigned ? -(__int128(1) << (to - 1)) : 0;
      __int128 greatest = least + (__int128(1) << to) - 1;
      // The sums of the positive and of the negative products bound every partial sum.
      std::array<__int128, 2> sums = {0, 0};
      bool overflow = false;
      for (size_t i = 0; i < (isPacked ? 4 : operands[0].size); ++i) {
        __int128 term = 0;
        overflow |= __builtin_mul_overflow(component(operands[0], i, leftIsSigned),
                                           component(operands[1], i, rightIsSigned), &term);
        overflow |= __builtin_add_overflow(sums[term < 0], term, &sums[term < 0]);
      }
      uint64_t total = uint64_t(sums[0]) + uint64_t(sums[1]);
      if (operands.size() == 3) {
        if (overflow || sums[0] > greatest || sums[1] < least)
          return;
        uint64_t start = operands[2].data->word;
        __int128 accumulator = leftIsSigned ? __int128(llvm::SignExtend64(start, to)) : start;
        total = uint64_t(std::clamp(sums[0] + sums[1] + accumulator, least, greatest));
      }
      *result = {total & llvm::maskTrailingOnes<uint64_t>(to)};
    });
  };
}

} // namespace

void defineSpirvLinearAlgebra(OpTable &table) {
  table.define("spirv.", readSpirvRules,
               {
                   {"Dot", inherited(dot)},
                   {"MatrixTimesMatrix", matrixProduct},
                   {"MatrixTimesVector", matrixProduct},
                   {"VectorTimesMatrix", matrixProduct},
                   {"Transpose", transpose},
                   {"SDot", integerDot(true, true)},
                   {"SUDot", integerDot(true, false)},
                   {"UDot", integerDot(false, false)},
                   {"SDotAccSat", integerDot(true, true)},
                   {"SUDotAccSat", integerDot(true, false)},
                   {"UDotAccSat", integerDot(false, false)},

                   {"GL.Length", inherited(length)},
                   {"GL.Distance", inherited(distance)},
                   {"GL.Normalize", inherited(normalize)},
                   {"GL.Cross", inherited(cross)},
                   {"GL.Reflect", inherited(reflect)},
               });
}

} // namespace lockstep
