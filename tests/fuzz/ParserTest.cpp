// The parsers of what users bring: RUN lines, literals and .npy files.
#include "backends/Context.h"
#include "backends/Pipeline.h"
#include "fuzz/Literals.h"
#include "fuzz/Npy.h"
#include "fuzz/Sequence.h"
#include "fuzz/check/Excess.h"
#include "fuzz/check/RunLines.h"
#include "reference/Values.h"
#include "tests/Mutations.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"

#include <gmock/gmock.h>

using namespace mlir;
using testing::HasSubstr;

namespace lockstep {
namespace {

std::string pipelineOf(StringRef text) {
  RunLine line = parseRunLines(text).lines.at(0);
  return line.refusal.empty() ? line.pipeline : line.refusal;
}

TEST(RunLines, ReadFlagsPipesAndQuotes) {
  EXPECT_EQ(
      pipelineOf("// RUN: mlir-opt %s --a -b=\"x=1 y=2\" -o out | my-opt -c | FileCheck %s -d"),
      "builtin.module(a,b{x=1 y=2},c)");
  EXPECT_EQ(
      pipelineOf(
          "//RUN: a/iree-opt --mlir-print-local-scope --pass-pipeline 'any(func.func(a))' %s 2>&1"),
      "builtin.module(func.func(a))");
  EXPECT_THAT(pipelineOf("// RUN: not mlir-opt -a"), HasSubstr("starts with 'not'"));
  EXPECT_THAT(pipelineOf("// RUN: mlir-opt %s | mlir-opt"), HasSubstr("names no pass"));
  EXPECT_THAT(pipelineOf("// RUN: mlir-opt -inline=default-pipeline=snapshot-op-locations"),
              HasSubstr("may write"));
}

TEST(RunLines, FollowDefinitions) {
  RunLines runs = parseRunLines(
      "// DEFINE: %{n} = 1\n// DEFINE: %{run} = mlir-opt \\\n// DEFINE: -a=n=%{n}\n"
      "// RUN: %{run}\n// REDEFINE: %{n} = 2\n// RUN: %{run}\n// RUN: %{run} -split-input-file\n");
  ASSERT_EQ(runs.lines.size(), 2U);
  EXPECT_EQ(runs.lines[0].pipeline, "builtin.module(a{n=1})");
  EXPECT_EQ(runs.lines[1].pipeline, "builtin.module(a{n=2})");
  EXPECT_EQ(runs.splitMarker, "// -----");
}

TEST(RunLines, DefinitionsMayComeInAnyOrderButNotLoop) {
  EXPECT_EQ(pipelineOf("// DEFINE: %{a} = %{b}\n// DEFINE: %{b} = -x\n// RUN: mlir-opt %{a}"),
            "builtin.module(x)");
  EXPECT_THAT(
      pipelineOf("// DEFINE: %{a} = %{b}\n// DEFINE: %{b} = %{a}\n// RUN: mlir-opt -x %{a}"),
      HasSubstr("leads back to itself"));
  EXPECT_THAT(pipelineOf("// DEFINE: %{a} = %{a} %{a}\n// RUN: mlir-opt -x %{a}"),
              HasSubstr("more than 65,536 characters"));
  EXPECT_THAT(pipelineOf("// RUN: mlir-opt -x \\"), HasSubstr("ends in a backslash"));
}

TEST(Excess, LongFilesOfOrdinaryTextHaveNone) {
  std::string text;
  for (int line = 0; line < 2000; ++line)
    text += "%c-1 = arith.constant -1 : i32 // ((( ---\n"
            "memref.global @g : memref<2xf32> = dense<[-1.0e-3, -2.0]> {a = \"[[\\\"[\"}\n"
            "#s = affine_set<(d0) : (d0 mod 2 >= 0, -d0 <= 1)>\n!f = (i1) -> tensor<*xi1>\n";
  EXPECT_FALSE(findExcess(text));
  EXPECT_FALSE(findExcess(text + std::string(256, '[')));
  EXPECT_EQ(findExcess(text + std::string(257, '[')).value_or(Excess()).place, (Place{8001, 257}));
}

TEST(Excess, AnyTextGivesAPlaceInItOrNothing) {
  Choices choices(4);
  for (int round = 0; round < 5000; ++round) {
    std::string text = mutate(std::string(250, '(') + "\"a\\\"\" // b\n-> <= {[<<<<<<<<", choices);
    if (std::optional<Excess> excess = findExcess(text)) {
      SmallVector<StringRef> lines(llvm::split(text, '\n'));
      ASSERT_LE(excess->place.line, lines.size());
      ASSERT_THAT(
          "([{<",
          HasSubstr(lines[excess->place.line - 1].substr(excess->place.column - 1, 1).str()));
    }
  }
}

TEST(RunLines, AnyTextGivesAWellFormedPipelineOrAReason) {
  Choices choices(2);
  for (int round = 0; round < 20000; ++round) {
    std::string text = mutate("// DEFINE: %{a} = -x=\"p q\" %{a}\n// RUN: mlir-opt %{a} \\\n"
                              "// RUN: -p='builtin.module(b{c},d(e))' | a-opt -f\n",
                              choices);
    for (const RunLine &line : parseRunLines(text).lines)
      ASSERT_TRUE(!line.refusal.empty() ||
                  !llvm::errorToBool(parseStages(line.pipeline).takeError()))
          << text;
  }
}

class Values : public testing::Test {
protected:
  Type type(StringRef text) { return parseType(text, context.get()); }
  static std::string show(llvm::Expected<Attribute> value) {
    return value ? toText(*value) : llvm::toString(value.takeError());
  }
  std::string input(StringRef text, StringRef of) { return show(parseInput(text, type(of))); }

  static std::string npy(const std::string &header, StringRef data) {
    return std::string("\x93NUMPY\1\0", 8) + char(header.size()) + '\0' + header + data.str();
  }

  std::unique_ptr<MLIRContext> context = makeContext();
};

TEST_F(Values, AReproducerKeepsItsTextApartFromItsDirectives) {
  Program program = {llvm::cantFail(parseModule("func.func @f() { return }", context.get())), "f"};
  std::string pipeline = "builtin.module(a{b='c; touch d'})";
  RunLines runs = parseRunLines(toTestFile(program, pipeline, "message\nRUN: mlir-opt -other"));
  ASSERT_EQ(runs.lines.size(), 1U);
  EXPECT_EQ(runs.lines[0].pipeline, pipeline);
}

TEST_F(Values, LiteralsMayLeaveOutWhatTheTypeSays) {
  EXPECT_EQ(input("200", "i8"), "-56 : i8");
  EXPECT_EQ(input("true", "i1"), "true");
  EXPECT_EQ(input("1", "f32"), "1.000000e+00 : f32");
  EXPECT_EQ(input("-inf", "f16"), "0xFC00 : f16");
  EXPECT_EQ(input("0x7FC00001", "f32"), "0x7FC00001 : f32");
  EXPECT_EQ(input("7", "vector<2xi32>"), "dense<7> : vector<2xi32>");
  EXPECT_EQ(input("[[1, 2], [3, 4]]", "tensor<2x2xi8>"),
            "dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>");
  EXPECT_EQ(input("[[1 -2]\n [3 4]]", "tensor<?x?xi8>"),
            "dense<[[1, -2], [3, 4]]> : tensor<2x2xi8>");
  EXPECT_EQ(input("[]", "tensor<?xi8>"), "dense<> : tensor<0xi8>");
  EXPECT_EQ(input("dense<1> : tensor<2x3xi8>", "tensor<?x3xi8>"), "dense<1> : tensor<2x3xi8>");
}

TEST_F(Values, LiteralsOfAnotherTypeAreRefused) {
  for (auto [text, of] : {std::pair("300", "i8"),
                          {"1.5", "i32"},
                          {"1 : i64", "i32"},
                          {"[1]", "vector<2xi32>"},
                          {"[[1, 2], [3, 4], [5, 6]]", "tensor<2x3xi8>"},
                          {"[[1, 2], [3], [4, 5, 6]]", "tensor<3x2xi8>"},
                          {"[[1, 2], 3, 4]", "tensor<2x2xi8>"},
                          {"[1, 2", "tensor<2xi8>"},
                          {"[1], [2]", "tensor<2xi8>"},
                          {"1 2", "i32"},
                          {"", "f32"}})
    EXPECT_THAT(input(text, of), HasSubstr("is not a value of type")) << text;
}

TEST_F(Values, DamagedLiteralsFitTheirTypeOrAreRefused) {
  Choices choices(5);
  unsigned read = 0;
  for (auto [text, of] : {std::pair("[[1, -2], [0x3, 4]]", "tensor<?x2xi8>"),
                          {"dense<[1.5, nan, -inf]>", "vector<3xf16>"},
                          {"sparse<[[0, 1], [2, 0]], [5, 0]> : tensor<3x2xi32>", "tensor<?x?xi32>"},
                          {"[1.0e3]", "tensor<1xf8E4M3FN>"},
                          {"-0x1.8p3", "f32"},
                          {"123 : index", "index"}})
    for (int round = 0; round < 2000; ++round) {
      std::string damaged = mutate(text, choices);
      auto value = llvm::expectedToOptional(parseInput(damaged, type(of)));
      if (!value)
        continue;
      ++read;
      Type given = cast<TypedAttr>(*value).getType();
      ASSERT_EQ(getElementTypeOrSelf(given), getElementTypeOrSelf(type(of))) << damaged;
      ASSERT_TRUE(succeeded(verifyCompatibleShape(given, type(of)))) << damaged;
    }
  EXPECT_GT(read, 500U);
}

TEST_F(Values, NpyFilesAsNumPyWritesThem) {
  auto decode = [&](const std::string &descr, const std::string &order, StringRef data,
                    StringRef of) {
    return show(decodeNpy(
        npy("{'descr': '" + descr + "', 'fortran_order': " + order + ", 'shape': (2, 3), }\n",
            data),
        type(of)));
  };
  EXPECT_EQ(decode("|i1", "False", "\1\2\3\4\5\xff", "tensor<2x?xi32>"),
            "dense<[[1, 2, 3], [4, 5, -1]]> : tensor<2x3xi32>");
  EXPECT_EQ(decode("|u1", "True", "\1\2\3\4\5\6", "tensor<2x3xi8>"),
            "dense<[[1, 3, 5], [2, 4, 6]]> : tensor<2x3xi8>");
  EXPECT_EQ(decode(">i2", "False", "\1\2\1\2\1\2\1\2\1\2\1\2", "tensor<2x3xi16>"),
            "dense<258> : tensor<2x3xi16>");
  EXPECT_THAT(decode(">i2", "False", "\1\2\1\2\1\2\1\2\1\2\1\2", "tensor<2x3xi8>"),
              HasSubstr("element 0 is not a value of type i8"));
  EXPECT_THAT(decode("|i1", "False", "123456", "tensor<3x2xi8>"),
              HasSubstr("shape (2, 3) does not fit"));
  EXPECT_EQ(decode("|u1", "False", "\1\2\3\4\5\xff", "tensor<2x3xi8>"),
            "dense<[[1, 2, 3], [4, 5, -1]]> : tensor<2x3xi8>");
  for (const char *other : {"tensor<*xi8>", "memref<2x3xi8>", "tensor<2x3xcomplex<f32>>"})
    EXPECT_THAT(decode("|i1", "False", "123456", other), HasSubstr("cannot hold a value of type"));
  EXPECT_THAT(decode("<c8", "False", "123456", "tensor<2x3xi8>"),
              HasSubstr("not booleans, integers or floats"));
}

TEST_F(Values, NpyFilesKeepEveryValueAndSurviveDamage) {
  Choices choices(3);
  for (StringRef text :
       {"dense<[[true, false]]> : tensor<1x2xi1>", "dense<[-5, 70000]> : tensor<2xi48>",
        "3 : index", "dense<[1.5, 0x7F80]> : tensor<2xbf16>", "dense<0.1> : tensor<f64>",
        "dense<-2.0> : vector<3xf16>"}) {
    auto value = cast<TypedAttr>(parseAttribute(text, context.get()));
    std::string bytes = llvm::cantFail(encodeNpy(value));
    EXPECT_EQ(show(decodeNpy(bytes, value.getType())), toText(value));
    for (int round = 0; round < 1000; ++round)
      if (auto damaged =
              llvm::expectedToOptional(decodeNpy(mutate(bytes, choices), value.getType())))
        ASSERT_EQ(cast<TypedAttr>(*damaged).getType(), value.getType());
  }
}

} // namespace
} // namespace lockstep
