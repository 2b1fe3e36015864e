// The casts that a partial conversion leaves, and `ub.poison`.
#include "reference/OpTable.h"
#include "reference/Values.h"
#include "reference/scalar/Moves.h"

using namespace mlir;

namespace lockstep {
namespace {

/// A cast between types of one width keeps the bits. Between widths, what the extra bits hold is
/// the converting pass's secret: a value may travel as the narrower type and come back whole, but
/// one that was computed in the narrower type cannot be widened. A float is carried as its value.
void castScalar(Machine &machine, const Element *in, const Scalar &from, Element *out,
                const Scalar &to) {
  if (in->isPoison() || (from.format && to.format)) {
    *out = *in;
  } else if (to.width > from.width && !(in->state & Element::Carried) && !from.format) {
    machine.stop(Status::Unsupported, "a value crosses a cast to a wider type, whose layout only "
                                      "the pass that left the cast knows");
  } else if (to.width > from.width && !from.format) {
    *out = {in->extra};
  } else {
    APInt bits = someBits(in, from);
    fromBits(bits.zextOrTrunc(to.width), to, out);
    if (to.width < from.width && !to.format)
      *out = {out->word, bits.getLimitedValue(), Element::Carried};
  }
}

void unrealizedCast(Decoder &decoder) {
  Operation *op = decoder.op;
  if (op->getNumOperands() != 1 || op->getNumResults() != 1)
    return decoder.unsupported("several values");
  Type source = op->getOperand(0).getType();
  Type target = op->getResult(0).getType();
  auto isDynamic = [](Type type) {
    return isa<TensorType>(type) && !cast<TensorType>(type).hasStaticShape();
  };
  if (isDynamic(source) || isDynamic(target) ||
      decoder.layout.sizeOf(source) != decoder.layout.sizeOf(target))
    return decoder.unsupported("a change of size");
  SmallVector<Scalar> targets;
  forEachScalar(decoder.layout.runsOf(target),
                [&](const Scalar &scalar, size_t) { targets.push_back(scalar); });
  decoder.emit([sources = decoder.layout.runsOf(source), targets, target, in = decoder.operand(0),
                out = decoder.result(), size = decoder.layout.sizeOf(target)](Machine &machine) {
    const Element *from = in.tensor ? (*in.tensor)->elements.data() : in.data;
    Element *to = out.data;
    if (out.tensor) {
      auto tensor = std::make_shared<Tensor>(
          Tensor{SmallVector<int64_t, 4>(cast<ShapedType>(target).getShape()),
                 std::vector<Element>(size)});
      to = tensor->elements.data();
      *out.tensor = std::move(tensor);
    }
    const Scalar *next = targets.data();
    forEachScalar(sources, [&](const Scalar &scalar, size_t at) {
      castScalar(machine, from + at, scalar, to + at, *next++);
    });
  });
}

} // namespace

void defineBuiltin(OpTable &table) {
  table.define(
      "", nullptr,
      {{"builtin.unrealized_conversion_cast", unrealizedCast}, {"ub.poison", moves::poison}});
}

} // namespace lockstep
