#include "tests/reference/FloatSamples.h"

#include "tests/reference/Evaluate.h"

#include "mlir/AsmParser/AsmParser.h"

#include <numbers>
#include <sstream>

using llvm::APFloat;

namespace lockstep::test {

const FloatFormat &formatOf(llvm::StringRef type) {
  return *Layout(64).scalarOf(mlir::parseType(type, &context())).format;
}

APFloat toFormat(double value, const FloatFormat &format, llvm::RoundingMode mode) {
  APFloat converted(value);
  bool losesInfo = false;
  converted.convert(*format.semantics, mode, &losesInfo);
  return converted;
}

double toDouble(const APFloat &value) {
  return value.isNaN() ? std::nan("") : value.convertToDouble();
}

bool isSame(double a, double b) {
  return std::isnan(a) ? std::isnan(b) : std::bit_cast<uint64_t>(a) == std::bit_cast<uint64_t>(b);
}

std::string show(llvm::ArrayRef<double> values) {
  std::ostringstream text;
  text.precision(17);
  for (double value : values)
    text << value << ' ';
  return text.str();
}

std::string show(const FloatSet &set) {
  return set.any ? "anything "
                 : "[ " + show(std::array{set.lo, set.hi}) + (set.nan ? "NaN ] " : "] ");
}

double FloatSamples::next() {
  const std::array edges = {0.0,
                            0.5,
                            1.0,
                            1.5,
                            2.0,
                            3.0,
                            std::numbers::pi / 2,
                            std::numbers::pi,
                            format.ulp(0),
                            format.leastNormal,
                            1 / format.leastNormal,
                            format.largest,
                            FloatSet::infinity,
                            std::nan("")};
  double value = 0;
  switch (below(8)) {
  case 0:
  case 1:
    value = edges[below(edges.size())];
    value = below(2) ? value : -value;
    break;
  case 2:
  case 3:
    return format.decode(engine() >> (64 - format.width));
  case 4:
  case 5:
    value = uniform();
    break;
  default:
    value = uniform();
    value = std::ldexp(value, int(below(16)) - 8);
  }
  value = format.roundToNearest(value);
  bool exists = format.hasInfinity || (std::isfinite(value) && (format.hasZero || value > 0));
  return exists ? value : 1;
}

double FloatSamples::near(double value) {
  if (below(4) == 0 || !std::isfinite(value))
    return next();
  double scale = below(2) ? 8 * format.ulp(value) : std::ldexp(value, -int(below(8)));
  return format.roundToNearest(value + scale * uniform());
}

std::vector<Element> rowOf(llvm::ArrayRef<double> values) {
  std::vector<Element> row;
  for (double value : values)
    row.push_back(FloatSet::of(value).store());
  return row;
}

} // namespace lockstep::test
