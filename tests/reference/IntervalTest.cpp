// Whatever can happen to members of the operands' sets lies in the result's set.
#include "reference/Values.h"
#include "tests/reference/Evaluate.h"
#include "tests/reference/FloatSamples.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <gtest/gtest.h>

using llvm::APFloat;
using llvm::RoundingMode;
using llvm::StringRef;

namespace lockstep::test {
namespace {

constexpr std::array<Environment, 4> environments = {{
    {},
    {.precision = Precision::Shader},
    {.precision = Precision::Device},
    {.precision = Precision::Device, .preservedWidths = 16 | 32 | 64},
}};

struct Family {
  /// `$` stands for the float type.
  StringRef signature;
  /// Separated by `;`.
  StringRef ops;
  std::vector<std::string> types = {"f16", "f32", "f64"};
};

void PrintTo(const Family &family, std::ostream *out) { *out << family.ops.split(';').first.str(); }

#define FAST(flag) " <{fastmath = #arith.fastmath<" flag ">}>"
#define MATRIX "!spirv.matrix<2 x vector<2x$>>"

/// The first three are the elementwise ops of one, two and three operands.
const Family families[] = {
    {"unary $",
     "arith.negf;math.absf;math.ceil;math.floor;math.round;math.roundeven;math.trunc;"
     "math.acos;math.acosh;math.asin;math.asinh;math.atan;math.atanh;math.cbrt;math.cos;"
     "math.cosh;math.erf;math.erfc;math.exp;math.exp2;llvm.intr.exp10;math.expm1;math.log;"
     "math.log10;math.log1p;math.log2;math.rsqrt;math.sin;math.sinh;math.sqrt;math.tan;"
     "math.tanh;spirv.GL.Round;spirv.GL.Fract;spirv.GL.FSign;spirv.GL.Sqrt;spirv.CL.sqrt;"
     "spirv.GL.InverseSqrt"},
    {"binary $",
     "arith.addf;arith.subf;arith.mulf;arith.divf;arith.remf;arith.minimumf;arith.maximumf;"
     "arith.minnumf;arith.maxnumf;math.copysign;math.atan2;math.powf;spirv.FRem;spirv.FMod;"
     "spirv.GL.FMin;spirv.GL.FMax;arith.mulf" FAST("contract") ";arith.divf" FAST(
         "arcp,nsz") ";arith.addf" FAST("fast")},
    {"ternary $", "math.fma;llvm.intr.fmuladd;math.clampf;spirv.GL.Fma;spirv.GL.FClamp;spirv.GL."
                  "FMix;spirv.CL.mix"},
    {"unary $",
     "spirv.GL.Acos;spirv.GL.Acosh;spirv.GL.Asin;spirv.GL.Asinh;spirv.GL.Atan;spirv.GL.Atanh;"
     "spirv.GL.Cos;spirv.GL.Cosh;spirv.GL.Exp;spirv.GL.Exp2;spirv.GL.Log;spirv.GL.Log2;"
     "spirv.GL.Sin;spirv.GL.Sinh;spirv.GL.Tan;spirv.GL.Tanh",
     {"f16", "f32"}},
    {"binary $", "spirv.GL.Pow", {"f16", "f32"}},
    {"binary $",
     "arith.addf;arith.mulf;arith.divf;arith.remf;math.powf",
     {"bf16", "tf32", "f8E5M2"}},
    {"unary $", "math.exp;math.log;math.sin;math.tanh;math.sqrt", {"bf16", "tf32", "f8E5M2"}},
    {"($, $) -> i1",
     "spirv.FOrdEqual;spirv.FOrdLessThan;spirv.FUnordGreaterThanEqual;spirv.Unordered"},
    {"($) -> i1", "math.isnan;math.isinf;math.isfinite;math.isnormal"},
    {"($) -> i8", "arith.fptosi;arith.fptoui;spirv.ConvertFToS"},
    {"(i32) -> $", "arith.sitofp;arith.uitofp"},
    {"($) -> f8E4M3FN", "arith.truncf"},
    {"($) -> f16", "arith.truncf;arith.truncf <{roundingmode = 2 : i32}>", {"f32", "f64"}},
    {"($) -> f64", "arith.extf", {"f16", "f32"}},
    {"($) -> i32", "arith.bitcast", {"f32"}},
    {"($, f8E8M0FNU) -> f32", "arith.scaling_extf", {"f16"}},
    {"($, f8E8M0FNU) -> f16", "arith.scaling_truncf", {"f32"}},
    {"($, i32) -> $", "math.fpowi;llvm.intr.ldexp;spirv.GL.Ldexp"},
    {"($) -> ($, $)", "math.sincos"},
    {"($) -> !llvm.struct<($, i32)>", "llvm.intr.frexp"},
    {"($) -> !spirv.struct<($, i32)>", "spirv.GL.FrexpStruct"},
    {"($, vector<2x$>) -> $", "llvm.intr.vector.reduce.fadd;llvm.intr.vector.reduce.fmul"},
    {"(vector<3x$>, vector<3x$>) -> $", "spirv.Dot;spirv.GL.Distance"},
    {"(vector<2x$>) -> $", "spirv.GL.Length"},
    {"unary vector<2x$>", "spirv.GL.Normalize"},
    {"binary vector<3x$>", "spirv.GL.Cross;spirv.GL.Reflect"},
    {"binary " MATRIX, "spirv.MatrixTimesMatrix"},
    {"(" MATRIX ", vector<2x$>) -> vector<2x$>", "spirv.MatrixTimesVector"},
    {"(vector<2x$>, " MATRIX ") -> vector<2x$>", "spirv.VectorTimesMatrix"},
    {"(vector<2x$>) -> i32", "spirv.GL.PackHalf2x16", {"f32"}},
    {"(vector<4x$>) -> i32", "spirv.GL.PackSnorm4x8", {"f32"}},
    {"(i32) -> vector<2x$>", "spirv.GL.UnpackHalf2x16", {"f32"}},
    {"(i32) -> vector<4x$>", "spirv.GL.UnpackSnorm4x8", {"f32"}},
};

/// Sets for a program's arguments, and one member of each.
struct Inputs {
  std::vector<Element> sets, members;
};

Inputs drawInputs(llvm::ArrayRef<Scalar> scalars, FloatSamples &samples) {
  Inputs inputs;
  for (const Scalar &scalar : scalars) {
    if (scalar.format != &samples.format) {
      uint64_t bits = samples.below(4) ? samples.below(17) - 8 : samples.below(UINT32_MAX);
      fromBits(llvm::APInt(64, bits).trunc(scalar.width), scalar, &inputs.sets.emplace_back());
      inputs.members.push_back(inputs.sets.back());
      continue;
    }
    double member = samples.next();
    FloatSet set = FloatSet::of(member);
    for (uint64_t more = samples.below(3); more > 0; --more)
      set.include(samples.near(member));
    inputs.sets.push_back(set.store());
    inputs.members.push_back(FloatSet::of(member).store());
  }
  return inputs;
}

std::string showRow(llvm::ArrayRef<Element> row, llvm::ArrayRef<Scalar> scalars) {
  std::string text;
  for (auto [element, scalar] : llvm::zip(row, scalars))
    text += scalar.format ? show(FloatSet::load(element)) : describe(&element, scalar) + " ";
  return text;
}

bool isOneValue(const Element &element, const Scalar &scalar) {
  if (!scalar.format)
    return true;
  FloatSet set = FloatSet::load(element);
  return set.any || !set.hasNumbers() ||
         (set.isPoint() && isSame(scalar.format->roundToNearest(set.lo), set.lo));
}

bool isSubset(const Element &part, const Element &whole, const Scalar &scalar) {
  if (!scalar.format || part.isPoison() || whole.isPoison())
    return isAllowed(&whole, &part, scalar);
  FloatSet inner = FloatSet::load(part);
  FloatSet outer = FloatSet::load(whole);
  return (outer.nan || !inner.nan) &&
         (!inner.hasNumbers() || (outer.hasNumber(inner.lo) && outer.hasNumber(inner.hi)));
}

/// On members of the arguments' sets, one execution gives one value, among those allowed for the
/// members; and these are among those allowed for the sets.
void checkExecutions(const std::string &text, FloatSamples &samples, int rounds) {
  for (Environment environment : environments) {
    Program all(text, environment);
    environment.oneExecution = true;
    Program one(text, environment);
    ASSERT_EQ(all.refusal(), "") << text;
    Runs runs = all.resultRuns();
    for (int round = 0; round < rounds; ++round) {
      Inputs inputs = drawInputs(all.argumentScalars(), samples);
      if (all.run(inputs.sets) != Status::Defined)
        continue;
      std::vector<Element> ofSets = all.results().vec();
      for (bool choice : {false, true}) {
        bool holds = all.run(inputs.members) == Status::Defined &&
                     one.run(inputs.members, choice) == Status::Defined;
        forEachScalar(runs, [&](const Scalar &scalar, size_t at) {
          holds = holds && isOneValue(one.results()[at], scalar) &&
                  isSubset(one.results()[at], all.results()[at], scalar) &&
                  isSubset(all.results()[at], ofSets[at], scalar);
        });
        ASSERT_TRUE(holds) << text << " at precision " << int(environment.precision) << "\n"
                           << showRow(inputs.sets, all.argumentScalars()) << "give "
                           << describe(ofSets.data(), runs[0].scalar) << "\n"
                           << showRow(inputs.members, all.argumentScalars()) << "give "
                           << all.describeResults() << " and once " << one.describeResults();
      }
    }
  }
}

class IntervalTest : public testing::TestWithParam<Family> {};

TEST_P(IntervalTest, HoldsEveryExecution) {
  llvm::SmallVector<StringRef> parts;
  GetParam().signature.split(parts, '$');
  for (const std::string &type : GetParam().types) {
    FloatSamples samples(formatOf(type));
    for (StringRef op : llvm::split(GetParam().ops, ';'))
      checkExecutions(functionOf(op.str() + " : " + llvm::join(parts, type)), samples, 2000);
  }
}

INSTANTIATE_TEST_SUITE_P(Ops, IntervalTest, testing::ValuesIn(families));

/// An op in a chain. Values 0 to 2 are the arguments, and each link adds one.
struct Link {
  StringRef op;
  llvm::SmallVector<size_t, 3> operands;
};

/// Five links, each of which uses the one before. `ops` lists the choices for each arity.
std::vector<Link> drawChain(llvm::ArrayRef<StringRef> ops, FloatSamples &samples) {
  std::vector<Link> chain;
  for (size_t last = 2; last < 7; ++last) {
    size_t arity = 1 + samples.below(3);
    llvm::SmallVector<StringRef> choices;
    ops[arity - 1].split(choices, ';');
    Link link = {choices[samples.below(choices.size())], {last}};
    while (link.operands.size() < arity)
      link.operands.push_back(samples.below(last + 1));
    std::swap(link.operands[0], link.operands[samples.below(arity)]);
    chain.push_back(link);
  }
  return chain;
}

std::string textOf(llvm::ArrayRef<Link> chain, StringRef type) {
  std::string text = llvm::formatv("func.func @main(%0: {0}, %1: {0}, %2: {0}) -> {0} {{\n", type);
  for (auto [index, link] : llvm::enumerate(chain)) {
    auto [name, attributes] = link.op.split(' ');
    text += llvm::formatv("%{0} = \"{1}\"(%{2:$[, %]}) {3} : ({4}) -> {5}\n", index + 3, name,
                          llvm::make_range(link.operands.begin(), link.operands.end()), attributes,
                          llvm::join(std::vector(link.operands.size(), type), ", "), type);
  }
  return text + llvm::formatv("return %{0} : {1}\n}", chain.size() + 2, type).str();
}

TEST(Chains, HoldEveryExecution) {
  for (StringRef type : {"f16", "f32", "f64"}) {
    FloatSamples samples(formatOf(type));
    for (int round = 0; round < 400 && !HasFailure(); ++round)
      checkExecutions(
          textOf(drawChain({families[0].ops, families[1].ops, families[2].ops}, samples), type),
          samples, 60);
  }
}

/// A device that Vulkan permits: at each step it flushes or not, and rounds up or down.
class Device {
public:
  explicit Device(FloatSamples &samples) : samples(samples) {}

  double apply(StringRef op, llvm::ArrayRef<double> x) {
    if (op == "arith.negf")
      return flush(-x[0]);
    if (op == "math.floor")
      return std::floor(flush(x[0]));
    if (op == "math.sqrt")
      return divide(1, round(1 / std::sqrt(flush(x[0]))));
    if (op == "math.exp")
      return round(std::exp(flush(x[0])));
    if (op == "math.tanh") {
      double up = apply("math.exp", x[0]);
      double down = apply("math.exp", -x[0]);
      double difference = add(up, -down);
      return divide(difference, add(up, down));
    }
    if (op == "arith.addf")
      return add(x[0], x[1]);
    if (op == "arith.subf")
      return add(x[0], -x[1]);
    if (op == "arith.mulf")
      return multiply(x[0], x[1]);
    if (op == "arith.divf")
      return divide(x[0], x[1]);
    if (op == "spirv.FMod")
      return add(x[0], -multiply(x[1], std::floor(divide(x[0], x[1]))));
    if (op == "spirv.GL.FMin")
      return flush(flush(x[0]) < x[1] ? x[0] : x[1]);
    if (op == "spirv.GL.FMix")
      return add(x[0], multiply(x[2], add(x[1], -x[0])));
    return add(multiply(x[0], x[1]), x[2]);
  }

private:
  RoundingMode mode() {
    return samples.below(2) ? RoundingMode::TowardPositive : RoundingMode::TowardNegative;
  }
  double flush(double x) {
    return std::abs(x) < samples.format.leastNormal && samples.below(2) ? std::copysign(0.0, x) : x;
  }
  double round(double exact) { return toDouble(toFormat(flush(exact), samples.format, mode())); }
  double multiply(double a, double b) {
    a = flush(a);
    return round(a * flush(b));
  }
  double divide(double a, double b) {
    a = flush(a);
    return round(a / flush(b));
  }
  double add(double a, double b) {
    APFloat sum = toFormat(flush(a), samples.format);
    APFloat term = toFormat(flush(b), samples.format);
    // The choice is between the neighbours of an inexact sum, and leaves the sign of a zero alone.
    sum.add(term, sum == -term ? RoundingMode::NearestTiesToEven : mode());
    return flush(toDouble(sum));
  }

  FloatSamples &samples;
};

TEST(Chains, HoldWhatADeviceMayDo) {
  for (StringRef type : {"f16", "f32"}) {
    FloatSamples samples(formatOf(type));
    Device device(samples);
    int bounded = 0;
    for (int round = 0; round < 600; ++round) {
      std::vector<Link> chain =
          drawChain({"arith.negf;math.floor;math.sqrt;math.exp;math.tanh",
                     "arith.addf;arith.subf;arith.mulf;arith.divf;spirv.FMod;spirv.GL.FMin",
                     "math.fma;spirv.GL.FMix"},
                    samples);
      chain.resize(1 + round % chain.size());
      Program program(textOf(chain, type), environments[2 + round % 2]);
      for (int input = 0; input < 100; ++input) {
        std::vector<double> values = {samples.next(), samples.next(), samples.next()};
        ASSERT_EQ(program.run(rowOf(values)), Status::Defined) << program.refusal();
        for (const Link &link : chain)
          values.push_back(device.apply(
              link.op, llvm::map_to_vector(link.operands, [&](size_t at) { return values[at]; })));
        const Element &allowed = program.results()[0];
        bounded += !allowed.isPoison();
        ASSERT_TRUE(isAllowed(&allowed, rowOf(values.back()).data(), program.argumentScalars()[0]))
            << textOf(chain, type) << show(values) << "is not in " << program.describeResults();
      }
    }
    EXPECT_GT(bounded, 30000) << "most results should have a bound";
  }
}

} // namespace
} // namespace lockstep::test
