#include "fuzz/InputSearch.h"

#include "backends/Context.h"
#include "backends/Inspect.h"
#include "oracles/Expectation.h"
#include "reference/Values.h"

#include <gmock/gmock.h>

#include <set>

using namespace mlir;

namespace lockstep {
namespace {

class Inputs : public testing::Test {
protected:
  Expectation search(StringRef text, size_t rows) {
    module = llvm::cantFail(parseModule(text, context.get()));
    FunctionOpInterface function = findFunction(*module, "f");
    std::unique_ptr<InputSource> source = llvm::cantFail(searchInputs(1, rows)(function, layout));
    return llvm::cantFail(expect(function, function, {}, *source));
  }

  /// The distinct rows, as text.
  std::set<std::string> rowsOf(const Expectation &expectation) const {
    std::set<std::string> rows;
    for (size_t row = 0; row < expectation.inputs.size(); ++row) {
      std::string text;
      forEachScalar(layout.runsOf(expectation.signature.arguments),
                    [&](const Scalar &scalar, size_t at) {
                      text += (at ? " " : "") + describe(&expectation.inputs[row][at], scalar);
                    });
      rows.insert(text);
    }
    return rows;
  }

  std::unique_ptr<MLIRContext> context = makeContext();
  OwningOpRef<ModuleOp> module;
  Layout layout{64};
};

TEST_F(Inputs, AreExhaustiveUpTo16Bits) {
  EXPECT_EQ(
      rowsOf(search("func.func @f(%a: vector<2xi4>, %b: i7, %c: i1) -> i7 { return %b : i7 }", 10))
          .size(),
      65536U);
  EXPECT_EQ(search("func.func @f(%a: i16, %b: i1) -> i1 { return %b : i1 }", 10).inputs.size(),
            10U);
}

TEST_F(Inputs, IncludeTheEdges) {
  EXPECT_THAT(rowsOf(search("func.func @f(%a: i32) -> i32 { return %a : i32 }", 500)),
              testing::IsSupersetOf({"0", "1", "-1", "31", "32", "2147483647", "-2147483648"}));
  EXPECT_THAT(rowsOf(search("func.func @f(%a: f32) -> f32 { return %a : f32 }", 2000)),
              testing::IsSupersetOf(
                  {"0.0", "-0.0", "1.0", "inf", "-inf", "NaN", "1e-45", "2.5", "3.4028235e+38"}));
}

TEST_F(Inputs, KeepSizesSmall) {
  Expectation found = search(R"(func.func @f(%size: index) -> index {
      %zero = arith.constant 0 : index
      %empty = tensor.empty(%size) : tensor<?xi8>
      %same = tensor.dim %empty, %zero : tensor<?xi8>
      return %same : index
    })",
                             500);
  EXPECT_THAT(rowsOf(found),
              testing::ElementsAre("0", "1", "2", "3", "4", "5", "6", "7", "8", "9"));
}

TEST_F(Inputs, FindTheCornersOfANarrowDomain) {
  Expectation found = search(R"(spirv.func @f(%offset: i32, %count: i32) -> i32 "None" {
      %base = spirv.Constant -1 : i32
      %r = spirv.BitFieldUExtract %base, %offset, %count : i32, i32, i32
      spirv.ReturnValue %r : i32
    })",
                             2000);
  EXPECT_THAT(rowsOf(found), testing::IsSupersetOf({"0 32", "32 0", "0 0", "31 1"}));
}

TEST_F(Inputs, KeepAProgramDefined) {
  Tally tally =
      search(
          R"(func.func @f(%a: vector<4xi32>, %b: vector<4xi32>, %c: vector<4xi32>) -> vector<4xi32> {
      %0 = arith.divsi %a, %b : vector<4xi32>
      %1 = arith.remui %0, %c : vector<4xi32>
      return %1 : vector<4xi32>
    })",
          1000)
          .tally;
  EXPECT_EQ(tally.defined, 1000U);
  EXPECT_LT(tally.inputs, 1300U);
}

TEST_F(Inputs, StartFromThePinnedOneAndKeepToRanges) {
  Expectation found = search(R"(func.func @f(%a: i32 {lockstep.input = 12345 : i32},
      %b: i32 {lockstep.range = array<i64: -2, 2>}) -> i32 { return %a : i32 })",
                             1000);
  EXPECT_EQ(found.inputs[0][0].word, 12345U);
  size_t outside = 0;
  for (size_t row = 0; row < found.inputs.size(); ++row)
    outside += std::abs(llvm::SignExtend64<32>(found.inputs[row][1].word)) > 2;
  EXPECT_LT(outside, 30U);
}

} // namespace
} // namespace lockstep
