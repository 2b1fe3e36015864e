// Float values for the tests to try, and APFloat's view of them.
#pragma once

#include "reference/FloatSet.h"

#include <random>
#include <string>

namespace lockstep::test {

/// The format of the float type with this name.
const FloatFormat &formatOf(llvm::StringRef type);

/// APFloat's value for a double, rounded to `format`.
llvm::APFloat toFormat(double value, const FloatFormat &format,
                       llvm::RoundingMode mode = llvm::RoundingMode::NearestTiesToEven);
double toDouble(const llvm::APFloat &value);

/// Equal, with the same sign; or both NaN.
bool isSame(double a, double b);

/// Exact text for failure messages.
std::string show(const FloatSet &set);
std::string show(llvm::ArrayRef<double> values);

/// A seeded stream of values of one format that favours edges and moderate magnitudes.
class FloatSamples {
public:
  explicit FloatSamples(const FloatFormat &format) : format(format) {}

  double next();
  /// A value a few units, a small factor or any distance away from `value`.
  double near(double value);
  uint64_t below(uint64_t end) { return engine() % end; }

  const FloatFormat &format;

private:
  double uniform() { return double(engine() >> 11) * 0x1p-52 - 1; }

  // NOLINTNEXTLINE(bugprone-random-generator-seed): the tests must be repeatable.
  std::mt19937_64 engine{1};
};

/// The row of elements for these values.
std::vector<Element> rowOf(llvm::ArrayRef<double> values);

} // namespace lockstep::test
