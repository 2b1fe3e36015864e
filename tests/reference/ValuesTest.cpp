// Values to and from attributes and text, and membership.
#include "reference/Values.h"

#include "tests/reference/Evaluate.h"

#include "mlir/AsmParser/AsmParser.h"

#include <gtest/gtest.h>

using namespace mlir;

namespace lockstep::test {
namespace {

/// Reads `attribute` as a value of the type, and prints it back; or gives the error.
std::string readAs(StringRef attribute, StringRef typeText, unsigned indexWidth = 64) {
  Layout layout(indexWidth);
  Type type = parseType(typeText, &context());
  std::vector<Element> elements(layout.sizeOf(type));
  if (llvm::Error error =
          fromAttribute(parseAttribute(attribute, &context()), type, layout, elements))
    return llvm::toString(std::move(error));
  return toText(toAttribute(elements, type, layout));
}

/// Whether the literal `actual` is among the values of the literal `allowed`.
bool allows(const std::string &type, StringRef allowed, StringRef actual) {
  Program program("func.func @main(%a: " + type + ", %b: " + type + ") -> (" + type + ", " + type +
                  ") { return %a, %b : " + type + ", " + type + " }");
  program.evaluate((allowed + " " + actual).str());
  const Scalar &scalar = program.argumentScalars()[0];
  return isAllowed(program.results().data(), &program.results()[scalar.size()], scalar);
}

TEST(Values, SurviveAttributes) {
  for (auto [attribute, type] : std::initializer_list<std::pair<const char *, const char *>>{
           {"true", "i1"},
           {"-2 : i200", "i200"},
           {"0x7F800001 : f32", "f32"},
           {"-0.000000e+00 : bf16", "bf16"},
           {"1.500000e+00 : f80", "f80"},
           {"dense<[[1, 2], [3, -4]]> : tensor<2x2xi8>", "tensor<2x2xi8>"},
           {"[1 : i8, [true, false]]", "!llvm.struct<(i8, array<2 x i1>)>"}})
    EXPECT_EQ(readAs(attribute, type), attribute);
}

TEST(Values, AdaptTheWidthOfIntegers) {
  EXPECT_EQ(readAs("-1", "i128"), "-1 : i128");
  EXPECT_EQ(readAs("4294967295 : index", "index", 32), "-1 : index");
  EXPECT_EQ(readAs("dense<255> : vector<2xui8>", "vector<2xi32>"), "dense<255> : vector<2xi32>");
  EXPECT_EQ(readAs("dense<true> : vector<2xi1>", "vector<2xi32>"), "dense<1> : vector<2xi32>");
}

TEST(Values, RejectAttributesOfAnotherType) {
  EXPECT_EQ(readAs("1", "f32"), "'1 : i64' is not a value of type f32");
  EXPECT_EQ(readAs("1.0 : bf16", "f16"), "'1.000000e+00 : bf16' is not a value of type f16");
  EXPECT_EQ(readAs("[1]", "vector<2xi8>"), "'[1]' is not a value of type vector<2xi8>");
  EXPECT_EQ(readAs("unit", "i8"), "'unit' is not a value of type i8");
}

TEST(Values, AreAllowedByTheirSets) {
  EXPECT_TRUE(allows("i8", "poison", "3"));
  EXPECT_FALSE(allows("i8", "0", "poison"));
  EXPECT_FALSE(allows("i128", "1", "0x10000000000000001"));
  EXPECT_FALSE(allows("f32", "0", "-0.0"));
  EXPECT_TRUE(allows("f32", "1..2", "2"));
  EXPECT_FALSE(allows("f32", "1..2", "2.0000002"));
  EXPECT_FALSE(allows("f32", "1..2", "nan"));
  EXPECT_TRUE(allows("f32", "1..2?", "nan"));
  EXPECT_TRUE(allows("f32", "nan", "0xff800001"));
  EXPECT_FALSE(allows("f32", "nan", "inf"));
  EXPECT_TRUE(allows("f128", "nan", "-nan"));
}

} // namespace
} // namespace lockstep::test
