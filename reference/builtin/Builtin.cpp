// The casts that a partial conversion leaves, and `ub.poison`.
#include "reference/FloatSet.h"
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
                const Scalar &to, bool oneExecution) {
  if (from.format && to.format) {
    *out = from.format == to.format ? *in : FloatSet::load(*in).store();
    return;
  }
  std::optional<APInt> bits = moves::bitsOf(in, from, oneExecution);
  if (!bits) {
    *out = Element::poison();
  } else if (to.width <= from.width || from.format) {
    fromBits(bits->zextOrTrunc(to.width), to, out);
    if (to.width < from.width && from.width <= 64 && !to.format)
      *out = {out->word, bits->getZExtValue(), Element::Carried};
  } else if (in->state & Element::Carried) {
    fromBits(APInt(64, in->extra).trunc(to.width), to, out);
  } else {
    machine.stop(Status::Unsupported, "a value crosses a cast to a wider type, whose layout only "
                                      "the pass that left the cast knows");
  }
}

SmallVector<Scalar> scalarsOf(const Layout &layout, Type type) {
  SmallVector<Scalar> scalars;
  forEachScalar(layout.runsOf(type),
                [&](const Scalar &scalar, size_t) { scalars.push_back(scalar); });
  return scalars;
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
  SmallVector<Scalar> targets = scalarsOf(decoder.layout, target);
  if (isDynamic(source) || isDynamic(target) ||
      !llvm::equal(scalarsOf(decoder.layout, source), targets,
                   [](const Scalar &a, const Scalar &b) { return a.size() == b.size(); }))
    return decoder.unsupported("a change of size");
  decoder.emit([oneExecution = decoder.environment.oneExecution,
                sources = decoder.layout.runsOf(source), targets, target, in = decoder.operand(0),
                out = decoder.result(), size = decoder.layout.sizeOf(target)](Machine &machine) {
    const Element *from = in.tensor ? (*in.tensor)->elements.data() : in.data;
    Element *to = out.tensor ? out.renew(cast<ShapedType>(target).getShape(), size).elements.data()
                             : out.data;
    const Scalar *next = targets.data();
    forEachScalar(sources, [&](const Scalar &scalar, size_t at) {
      castScalar(machine, from + at, scalar, to + at, *next++, oneExecution);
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
