// The ops on `!tosa.shape`. All but CONST_SHAPE come from the draft of TOSA 1.1.
#include "reference/scalar/Moves.h"
#include "reference/tosa/Scaling.h"
#include "reference/tosa/Setup.h"

using namespace mlir;

namespace lockstep::tosaops {
namespace {

void constant(Decoder &decoder) {
  auto values = decoder.op->getAttrOfType<DenseIntElementsAttr>("values");
  Slot result = decoder.result();
  for (size_t i = 0; i < result.size; ++i)
    result.data[i] = integerOf(values.getValues<int64_t>()[i], decoder.layout.indexWidth);
}

/// Maps `function`; a unary one gets its operand twice.
Semantics arithmetic(Checked (*function)(int64_t, int64_t)) {
  return [function](Decoder &decoder) {
    decoder.emit([function, a = decoder.operand(0).data,
                  b = decoder.operand(decoder.op->getNumOperands() - 1).data,
                  result = decoder.result(), width = decoder.layout.indexWidth](Machine &machine) {
      for (size_t i = 0; i < result.size; ++i) {
        Checked value = function(signedOf(a[i], width), signedOf(b[i], width));
        if (a[i].isPoison() || b[i].isPoison() || !value || !fitting(*value, width))
          return machine.undefined("a size is out of range");
        result.data[i] = integerOf(*value, width);
      }
    });
  };
}

Checked add(int64_t a, int64_t b) { return fitting(__int128(a) + b, 64); }
Checked subtract(int64_t a, int64_t b) { return fitting(__int128(a) - b, 64); }
Checked multiply(int64_t a, int64_t b) { return fitting(__int128(a) * b, 64); }
Checked larger(int64_t a, int64_t b) { return std::max(a, b); }
Checked smaller(int64_t a, int64_t b) { return std::min(a, b); }
Checked divideDown(int64_t a, int64_t b) { return a >= 0 && b > 0 ? a / b : Checked(); }
Checked divideUp(int64_t a, int64_t b) { return a >= 0 && b > 0 ? a / b + (a % b > 0) : Checked(); }
Checked modulo(int64_t a, int64_t b) { return a >= 0 && b > 0 ? a % b : Checked(); }
Checked powerOfTwo(int64_t a, int64_t) { return a >= 0 && a < 63 ? int64_t(1) << a : Checked(); }
Checked logarithmDown(int64_t a, int64_t) { return a > 0 ? llvm::Log2_64(a) : Checked(); }
Checked logarithmUp(int64_t a, int64_t) { return a > 0 ? llvm::Log2_64_Ceil(a) : Checked(); }

void dimension(Decoder &decoder) {
  decoder.emit([tensor = decoder.operand(0).tensor, result = decoder.result().data,
                axis = decoder.op->getAttrOfType<IntegerAttr>("axis").getInt()](Machine &) {
    *result = {uint64_t((*tensor)->shape[axis])};
  });
}

void slice(Decoder &decoder) {
  decoder.emit([whole = decoder.operand(0), first = decoder.operand(1).tensor,
                length = decoder.operand(2).tensor, result = decoder.result()](Machine &machine) {
    const Element &start = (*first)->elements[0];
    const Element &size = (*length)->elements[0];
    if (start.isPoison() || size.isPoison() || size.word != result.size ||
        start.word + size.word > whole.size)
      return machine.undefined("a slice is out of bounds");
    std::copy_n(whole.data + start.word, result.size, result.data);
  });
}

} // namespace

void defineShapes(OpTable &table) {
  table.define("tosa.", nullptr,
               {
                   {"const_shape", constant},
                   {"dim", dimension},
                   {"concat_shape", moves::concatenate},
                   {"slice_shape", slice},
                   {"add_shape", arithmetic(add)},
                   {"sub_shape", arithmetic(subtract)},
                   {"mul_shape", arithmetic(multiply)},
                   {"max_shape", arithmetic(larger)},
                   {"min_shape", arithmetic(smaller)},
                   {"div_floor_shape", arithmetic(divideDown)},
                   {"div_ceil_shape", arithmetic(divideUp)},
                   {"mod_shape", arithmetic(modulo)},
                   {"exp2_shape", arithmetic(powerOfTwo)},
                   {"log2_floor_shape", arithmetic(logarithmDown)},
                   {"log2_ceil_shape", arithmetic(logarithmUp)},
               });
}

} // namespace lockstep::tosaops
