#include "reference/scalar/Reductions.h"

#include "reference/scalar/Floats.h"
#include "reference/scalar/Integers.h"

#include "llvm/ADT/StringSwitch.h"

using namespace mlir;

namespace lockstep::reductions {
namespace {

using integers::Result;

/// `combine(total, next)` updates the total.
template <typename Combine>
void fold(Decoder &decoder, Value vector, Value start, Combine combine) {
  decoder.emit([combine, lanes = decoder.slot(vector), first = decoder.slot(start ? start : vector),
                skipsFirst = !start, result = decoder.result()](Machine &) {
    result.assign(first);
    for (size_t at = skipsFirst ? result.size : 0; at < lanes.size; at += result.size)
      combine(result.data, lanes.data + at);
  });
}

void reduceFloats(Decoder &decoder, StringRef kind, Value vector, Value start) {
  FloatMath math = floats::mathFor(decoder, decoder.resultScalar());
  if (kind != "add" && kind != "mul")
    return fold(decoder, vector, start,
                [math, isMax = kind.starts_with("max"),
                 keepsNaN = !kind.contains("num")](Element *total, const Element *next) {
                  *total = math.extreme(FloatSet::load(*total), FloatSet::load(*next), isMax,
                                        keepsNaN ? OnNaN::NaN : OnNaN::Other, keepsNaN)
                               .store();
                });
  fold(decoder, vector, start,
       [math, combine = kind == "add" ? &FloatMath::add : &FloatMath::multiply,
        isOpen = decoder.rules.fastMath.reassociate &&
                 !decoder.environment.oneExecution](Element *total, const Element *next) {
         *total = isOpen ? Element::poison()
                         : (math.*combine)(FloatSet::load(*total), FloatSet::load(*next)).store();
       });
}

} // namespace

void reduce(Decoder &decoder, StringRef kind, Value vector, Value start) {
  if (decoder.resultScalar().isFloat())
    return reduceFloats(decoder, kind, vector, start);
  auto combine = llvm::StringSwitch<Result (*)(const APInt &, const APInt &)>(kind)
                     .Case("add", [](const APInt &a, const APInt &b) -> Result { return a + b; })
                     .Case("mul", [](const APInt &a, const APInt &b) -> Result { return a * b; })
                     .Case("and", [](const APInt &a, const APInt &b) -> Result { return a & b; })
                     .Case("or", [](const APInt &a, const APInt &b) -> Result { return a | b; })
                     .Case("xor", [](const APInt &a, const APInt &b) -> Result { return a ^ b; })
                     .Case("minsi", integers::signedMin)
                     .Case("maxsi", integers::signedMax)
                     .Case("minui", integers::unsignedMin)
                     .Default(integers::unsignedMax);
  fold(decoder, vector, start,
       [combine, width = decoder.resultScalar().width](Element *total, const Element *next) {
         if (total->isPoison() || next->isPoison())
           *total = Element::poison();
         else
           storeBits(combine(loadBits(total, width), loadBits(next, width)).value, total);
       });
}

} // namespace lockstep::reductions
