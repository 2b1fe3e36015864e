// The `index` dialect, whose ops mean what `arith`'s do on `index`.
#include "reference/scalar/Integers.h"
#include "reference/scalar/Moves.h"

#include "mlir/Dialect/Index/IR/IndexAttrs.h"

using namespace mlir;

namespace lockstep {
namespace {

void compare(Decoder &decoder) {
  auto predicate = decoder.op->getAttrOfType<index::IndexCmpPredicateAttr>("pred").getValue();
  integers::compare(decoder, *arith::symbolizeCmpIPredicate(stringifyEnum(predicate)));
}

void sizeOf(Decoder &decoder) { *decoder.result().data = {decoder.layout.indexWidth}; }

} // namespace

void defineIndex(OpTable &table) {
  using integers::Division;
  table.define("index.", nullptr,
               {
                   {"constant", moves::constant},
                   {"bool.constant", moves::constant},
                   {"sizeof", sizeOf},
                   {"add", integers::add},
                   {"sub", integers::subtract},
                   {"mul", integers::multiply},
                   {"divs", division(Division::Signed)},
                   {"divu", division(Division::Unsigned)},
                   {"ceildivs", division(Division::SignedCeil)},
                   {"ceildivu", division(Division::UnsignedCeil)},
                   {"floordivs", division(Division::SignedFloor)},
                   {"rems", division(Division::SignedRemainder)},
                   {"remu", division(Division::UnsignedRemainder)},
                   {"maxs", binary(integers::signedMax)},
                   {"maxu", binary(integers::unsignedMax)},
                   {"mins", binary(integers::signedMin)},
                   {"minu", binary(integers::unsignedMin)},
                   {"shl", integers::shiftLeft},
                   {"shrs", integers::shiftRightArithmetic},
                   {"shru", integers::shiftRightLogical},
                   {"and", integers::bitwiseAnd},
                   {"or", integers::bitwiseOr},
                   {"xor", integers::bitwiseXor},
                   {"casts", integers::signExtend},
                   {"castu", integers::zeroExtend},
                   {"cmp", compare},
               });
}

} // namespace lockstep
