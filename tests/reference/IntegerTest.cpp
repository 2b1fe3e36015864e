// Every integer op on every 8-bit and 1-bit operand, against formulas in `int64_t`.
#include "tests/reference/Evaluate.h"

#include "llvm/ADT/StringExtras.h"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <numeric>

namespace lockstep::test {
namespace {

using Value = int64_t;
constexpr Value poison = INT64_MIN;
constexpr Value undefined = INT64_MIN + 1;

/// The operands, read as signed (`a`, `b`, `c`) and as unsigned (`p`, `q`, `r`, `s`).
struct Operands {
  Value width, a, b, c, p, q, r, s;

  Value count() const { return Value(1) << width; }
  bool fitsSigned(Value x) const { return -count() / 2 <= x && x < count() / 2; }
  bool fitsUnsigned(Value x) const { return 0 <= x && x < count(); }
  Value nsw(Value x, Value fault = poison) const { return fitsSigned(x) ? x : fault; }
  Value nuw(Value x, Value fault = poison) const { return fitsUnsigned(x) ? x : fault; }
  bool dividesSigned() const { return b != 0 && fitsSigned(a / b); }
  Value floorQuotient() const { return Value(std::floor(double(a) / double(b))); }
  /// Two results, as one number.
  Value pair(Value first, Value second) const { return (first & (count() - 1)) + second * count(); }
  Value saturated(Value x) const { return std::clamp(x, -count() / 2, count() / 2 - 1); }

  Value reversed() const {
    Value result = 0;
    for (Value bit = 0; bit < width; ++bit)
      result = 2 * result + ((p >> bit) & 1);
    return result;
  }
  Value power() const {
    if (b < 0)
      return a == 0 ? undefined : Value(std::pow(double(a), double(b)));
    uint64_t result = 1;
    for (Value i = 0; i < b; ++i)
      result *= p;
    return Value(result % count());
  }
};

struct Row {
  /// Ops that share a formula are separated by `;`.
  const char *ops;
  /// `$` stands for the integer type.
  const char *signature;
  Value (*formula)(const Operands &);
};

void PrintTo(const Row &row, std::ostream *out) { *out << row.ops; }

#define FORMULA(...)                                                                               \
  [](const Operands &x) -> Value {                                                                 \
    [[maybe_unused]] auto [w, a, b, c, p, q, r, s] = x;                                            \
    return __VA_ARGS__;                                                                            \
  }
#define NSW " <{overflowFlags = #arith.overflow<nsw>}>"
#define NUW " <{overflowFlags = #arith.overflow<nuw>}>"
#define LLVM_NSW " <{overflowFlags = 1 : i32}>"
#define LLVM_NUW " <{overflowFlags = 2 : i32}>"
#define COMPARE(number, spirv)                                                                     \
  "arith.cmpi <{predicate = " #number "}>;llvm.icmp <{predicate = " #number "}>;spirv." #spirv,    \
      "($, $) -> i1"

constexpr const char *unary = "unary $";
constexpr const char *binary = "binary $";
constexpr const char *ternary = "ternary $";
constexpr const char *twoResults = "($, $) -> ($, $)";
constexpr const char *spirvPair = "($, $) -> !spirv.struct<($, $)>";
constexpr const char *llvmPair = "($, $) -> !llvm.struct<($, i1)>";

const Row rows[] = {
    {"arith.addi;llvm.add;spirv.IAdd", binary, FORMULA(a + b)},
    {"arith.subi;llvm.sub;spirv.ISub", binary, FORMULA(a - b)},
    {"arith.muli;llvm.mul;spirv.IMul", binary, FORMULA(a * b)},
    {"arith.addi" NSW ";llvm.add" LLVM_NSW, binary, FORMULA(x.nsw(a + b))},
    {"arith.addi" NUW ";llvm.add" LLVM_NUW, binary, FORMULA(x.nuw(p + q))},
    {"arith.subi" NSW ";llvm.sub" LLVM_NSW, binary, FORMULA(x.nsw(a - b))},
    {"arith.subi" NUW ";llvm.sub" LLVM_NUW, binary, FORMULA(x.nuw(p - q))},
    {"arith.muli" NSW ";llvm.mul" LLVM_NSW, binary, FORMULA(x.nsw(a * b))},
    {"arith.muli" NUW ";llvm.mul" LLVM_NUW, binary, FORMULA(x.nuw(p * q))},
    {"spirv.IAdd {no_signed_wrap}", binary, FORMULA(x.nsw(a + b, undefined))},
    {"spirv.ISub {no_unsigned_wrap}", binary, FORMULA(x.nuw(p - q, undefined))},
    {"spirv.IMul {no_signed_wrap}", binary, FORMULA(x.nsw(a * b, undefined))},
    {"spirv.SNegate", unary, FORMULA(-a)},
    {"spirv.SNegate {no_signed_wrap}", unary, FORMULA(x.nsw(-a, undefined))},
    {"math.absi;spirv.GL.SAbs;spirv.CL.s_abs;llvm.intr.abs <{is_int_min_poison = false}>", unary,
     FORMULA(std::abs(a))},
    {"llvm.intr.abs <{is_int_min_poison = true}>", unary, FORMULA(x.nsw(std::abs(a)))},
    {"spirv.GL.SSign", unary, FORMULA((a > 0) - (a < 0))},
    {"math.ipowi", binary, FORMULA(x.power())},

    {"arith.divui;llvm.udiv;spirv.UDiv", binary, FORMULA(q ? p / q : undefined)},
    {"arith.divui <{isExact}>;llvm.udiv <{isExact}>", binary,
     FORMULA(!q      ? undefined
             : p % q ? poison
                     : p / q)},
    {"arith.ceildivui", binary, FORMULA(q ? (p + q - 1) / q : undefined)},
    {"arith.remui;llvm.urem;spirv.UMod", binary, FORMULA(q ? p % q : undefined)},
    {"arith.divsi;llvm.sdiv;spirv.SDiv", binary, FORMULA(x.dividesSigned() ? a / b : undefined)},
    {"arith.divsi <{isExact}>;llvm.sdiv <{isExact}>", binary,
     FORMULA(!x.dividesSigned() ? undefined
             : a % b            ? poison
                                : a / b)},
    {"arith.floordivsi", binary, FORMULA(x.dividesSigned() ? x.floorQuotient() : undefined)},
    {"arith.ceildivsi", binary,
     FORMULA(x.dividesSigned() ? x.floorQuotient() + (a % b != 0) : undefined)},
    {"arith.remsi;llvm.srem;spirv.SRem", binary, FORMULA(x.dividesSigned() ? a % b : undefined)},
    {"spirv.SMod", binary, FORMULA(x.dividesSigned() ? (a % b + b) % b : undefined)},

    {"arith.addui_extended", "($, $) -> ($, i1)", FORMULA(p + q)},
    {"arith.mulsi_extended", twoResults, FORMULA(a * b)},
    {"arith.mului_extended", twoResults, FORMULA(p * q)},
    {"spirv.IAddCarry", spirvPair, FORMULA(p + q)},
    {"spirv.ISubBorrow", spirvPair, FORMULA(x.pair(p - q, p < q))},
    {"spirv.SMulExtended", spirvPair, FORMULA(a * b)},
    {"spirv.UMulExtended", spirvPair, FORMULA(p * q)},
    {"llvm.intr.sadd.with.overflow", llvmPair, FORMULA(x.pair(a + b, !x.fitsSigned(a + b)))},
    {"llvm.intr.ssub.with.overflow", llvmPair, FORMULA(x.pair(a - b, !x.fitsSigned(a - b)))},
    {"llvm.intr.smul.with.overflow", llvmPair, FORMULA(x.pair(a * b, !x.fitsSigned(a * b)))},
    {"llvm.intr.uadd.with.overflow", llvmPair, FORMULA(x.pair(p + q, !x.fitsUnsigned(p + q)))},
    {"llvm.intr.usub.with.overflow", llvmPair, FORMULA(x.pair(p - q, p < q))},
    {"llvm.intr.umul.with.overflow", llvmPair, FORMULA(x.pair(p * q, !x.fitsUnsigned(p * q)))},
    {"llvm.intr.sadd.sat", binary, FORMULA(x.saturated(a + b))},
    {"llvm.intr.ssub.sat", binary, FORMULA(x.saturated(a - b))},
    {"llvm.intr.uadd.sat", binary, FORMULA(std::min(p + q, x.count() - 1))},
    {"llvm.intr.usub.sat", binary, FORMULA(p > q ? p - q : 0)},

    {"arith.andi;llvm.and;spirv.BitwiseAnd", binary, FORMULA(a & b)},
    {"arith.ori;llvm.or;spirv.BitwiseOr", binary, FORMULA(a | b)},
    {"llvm.or <{isDisjoint}>", binary, FORMULA(a & b ? poison : a + b)},
    {"arith.xori;llvm.xor;spirv.BitwiseXor", binary, FORMULA(a ^ b)},
    {"spirv.Not", unary, FORMULA(-a - 1)},
    {"spirv.LogicalAnd", "binary i1", FORMULA(p && q)},
    {"spirv.LogicalOr", "binary i1", FORMULA(p || q)},
    {"spirv.LogicalEqual", "binary i1", FORMULA(p == q)},
    {"spirv.LogicalNotEqual", "binary i1", FORMULA(p != q)},
    {"spirv.LogicalNot", "unary i1", FORMULA(!p)},
    {"arith.select;llvm.select;spirv.Select", "(i1, $, $) -> $", FORMULA(p ? b : c)},

    {"arith.shli;llvm.shl;spirv.ShiftLeftLogical", binary, FORMULA(q < w ? p << q : poison)},
    {"arith.shli" NSW ";llvm.shl" LLVM_NSW, binary, FORMULA(q < w ? x.nsw(a << q) : poison)},
    {"arith.shli" NUW ";llvm.shl" LLVM_NUW, binary, FORMULA(q < w ? x.nuw(p << q) : poison)},
    {"spirv.ShiftLeftLogical {no_signed_wrap}", binary,
     FORMULA(q < w ? x.nsw(a << q, undefined) : poison)},
    {"arith.shrui;llvm.lshr;spirv.ShiftRightLogical", binary, FORMULA(q < w ? p >> q : poison)},
    {"arith.shrsi;llvm.ashr;spirv.ShiftRightArithmetic", binary, FORMULA(q < w ? a >> q : poison)},
    {"arith.shrui <{isExact}>;llvm.lshr <{isExact}>", binary,
     FORMULA(q < w && p % (1 << q) == 0 ? p >> q : poison)},
    {"arith.shrsi <{isExact}>;llvm.ashr <{isExact}>", binary,
     FORMULA(q < w && p % (1 << q) == 0 ? a >> q : poison)},
    {"llvm.intr.fshl", ternary, FORMULA(x.pair(q, p) << (r % w) >> w)},
    {"llvm.intr.fshr", ternary, FORMULA(x.pair(q, p) >> (r % w))},

    {"math.ctpop;llvm.intr.ctpop;spirv.BitCount", unary, FORMULA(std::popcount(uint64_t(p)))},
    {"math.ctlz;llvm.intr.ctlz <{is_zero_poison = false}>", unary,
     FORMULA(w - std::bit_width(uint64_t(p)))},
    {"math.cttz;llvm.intr.cttz <{is_zero_poison = false}>", unary,
     FORMULA(std::countr_zero(uint64_t(p + x.count())))},
    {"llvm.intr.bitreverse;spirv.BitReverse", unary, FORMULA(x.reversed())},
    {"spirv.BitFieldUExtract", ternary, FORMULA(q + r > w ? poison : (p >> q) % (1 << r))},
    {"spirv.BitFieldSExtract", ternary,
     FORMULA(q + r > w ? poison
             : r == 0  ? 0
                       : p << (64 - q - r) >> (64 - r))},
    {"spirv.BitFieldInsert", "($, $, $, $) -> $",
     FORMULA(r + s > w ? poison : p + ((q % (1 << s) - (p >> r) % (1 << s)) << r))},

    {"arith.minsi;llvm.intr.smin;spirv.GL.SMin;spirv.CL.s_min", binary, FORMULA(std::min(a, b))},
    {"arith.maxsi;llvm.intr.smax;spirv.GL.SMax;spirv.CL.s_max", binary, FORMULA(std::max(a, b))},
    {"arith.minui;llvm.intr.umin;spirv.GL.UMin;spirv.CL.u_min", binary, FORMULA(std::min(p, q))},
    {"arith.maxui;llvm.intr.umax;spirv.GL.UMax;spirv.CL.u_max", binary, FORMULA(std::max(p, q))},
    {"spirv.GL.SClamp", ternary, FORMULA(b > c ? poison : std::clamp(a, b, c))},
    {"spirv.GL.UClamp", ternary, FORMULA(q > r ? poison : std::clamp(p, q, r))},
    {COMPARE(0, IEqual), FORMULA(a == b)},
    {COMPARE(1, INotEqual), FORMULA(a != b)},
    {COMPARE(2, SLessThan), FORMULA(a < b)},
    {COMPARE(3, SLessThanEqual), FORMULA(a <= b)},
    {COMPARE(4, SGreaterThan), FORMULA(a > b)},
    {COMPARE(5, SGreaterThanEqual), FORMULA(a >= b)},
    {COMPARE(6, ULessThan), FORMULA(p < q)},
    {COMPARE(7, ULessThanEqual), FORMULA(p <= q)},
    {COMPARE(8, UGreaterThan), FORMULA(p > q)},
    {COMPARE(9, UGreaterThanEqual), FORMULA(p >= q)},

    {"arith.extsi;llvm.sext;spirv.SConvert", "($) -> i32", FORMULA(a)},
    {"arith.extui;llvm.zext;spirv.UConvert", "($) -> i32", FORMULA(p)},
    {"llvm.zext <{nonNeg}>", "($) -> i32", FORMULA(a < 0 ? poison : a)},
    {"arith.index_cast", "($) -> index", FORMULA(a)},
    {"arith.index_castui", "($) -> index", FORMULA(p)},
    {"arith.trunci;llvm.trunc", "(i8) -> i3", FORMULA(p)},
    {"arith.trunci" NSW ";llvm.trunc" LLVM_NSW, "(i8) -> i3",
     FORMULA(a >= -4 && a < 4 ? a : poison)},
    {"arith.trunci" NUW ";llvm.trunc" LLVM_NUW, "(i8) -> i3", FORMULA(p < 8 ? p : poison)},
};

/// All values of an operand; but past 16 bits in all, those that matter to a count or a bound.
std::vector<Value> domainOf(llvm::ArrayRef<Scalar> operands, size_t index) {
  if (index >= operands.size())
    return {0};
  unsigned width = operands[index].width;
  if (width == 8 && operands.size() > 2 && index >= (operands.size() == 3 ? 2 : 1))
    return {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 127, 128, 255};
  std::vector<Value> all(size_t(1) << width);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

/// Compares the results, joined with the first in the low bits, with the formula's value.
bool agrees(Program &program, Status status, Value expected, llvm::ArrayRef<Run> runs) {
  if (status != Status::Defined || expected == undefined)
    return status == Status::Undefined && expected == undefined;
  bool same = true;
  Value rest = expected;
  forEachScalar(runs, [&](const Scalar &scalar, size_t at) {
    const Element &result = program.results()[at];
    same &= expected == poison
                ? result.isPoison()
                : !result.isPoison() &&
                      result.word == (rest & llvm::maskTrailingOnes<uint64_t>(scalar.width));
    rest >>= scalar.width % 64;
  });
  return same;
}

void checkAllOperands(const std::string &op, const Row &row) {
  Program program(functionOf(op));
  ASSERT_EQ(program.refusal(), "") << op;
  llvm::ArrayRef<Scalar> scalars = program.argumentScalars();
  Runs runs = program.resultRuns();
  unsigned width = scalars.back().width;
  std::array domains = {domainOf(scalars, 0), domainOf(scalars, 1), domainOf(scalars, 2),
                        domainOf(scalars, 3)};
  auto sign = [&](Value bits) { return bits - (bits >> (width - 1) << width); };
  for (Value p : domains[0])
    for (Value q : domains[1])
      for (Value r : domains[2])
        for (Value s : domains[3]) {
          Value expected = row.formula({width, sign(p), sign(q), sign(r), p, q, r, s});
          Status status = program.runOnBits({uint64_t(p), uint64_t(q), uint64_t(r), uint64_t(s)});
          if (!agrees(program, status, expected, runs))
            FAIL() << op << " on " << p << ", " << q << ", " << r << ", " << s << " should give "
                   << expected;
        }
}

class IntegerTest : public testing::TestWithParam<Row> {};

TEST_P(IntegerTest, AgreesWithWideArithmetic) {
  for (llvm::StringRef name : llvm::split(GetParam().ops, ';')) {
    llvm::SmallVector<llvm::StringRef> parts;
    llvm::StringRef(GetParam().signature).split(parts, '$');
    checkAllOperands(name.str() + " : " + llvm::join(parts, "i8"), GetParam());
    // SPIR-V's booleans are not integers.
    if (parts.size() > 1 && !name.starts_with("spirv."))
      checkAllOperands(name.str() + " : " + llvm::join(parts, "i1"), GetParam());
  }
}

INSTANTIATE_TEST_SUITE_P(Exhaustive, IntegerTest, testing::ValuesIn(rows));

} // namespace
} // namespace lockstep::test
