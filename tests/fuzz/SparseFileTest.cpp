// Sparse inputs: Matrix Market and FROSTT files, and the values that the search draws.
#include "backends/Context.h"
#include "fuzz/SparseFiles.h"
#include "fuzz/StoredSets.h"
#include "reference/Values.h"
#include "tests/Mutations.h"

#include "mlir/AsmParser/AsmParser.h"

#include <gmock/gmock.h>

#include <set>

using namespace mlir;
using testing::HasSubstr;

namespace lockstep {
namespace {

class SparseInputs : public testing::Test {
protected:
  Type typeOf(StringRef shape, StringRef levels) {
    std::string encoding = (", #sparse_tensor.encoding<{map = (i, j) -> " + levels + "}>").str();
    return parseType(("tensor<" + shape + (levels.empty() ? "" : encoding) + ">").str(),
                     context.get());
  }

  std::string read(StringRef text, StringRef shape, StringRef levels = "") {
    auto value = (text.starts_with("%") || text.starts_with("\xEF")
                      ? decodeMatrixMarket
                      : decodeFrostt)(text, typeOf(shape, levels));
    return value ? toText(*value) : llvm::toString(value.takeError());
  }

  std::unique_ptr<MLIRContext> context = makeContext();
  const StringRef csr = "(i : dense, j : compressed)";
  const std::string banner = "%%MatrixMarket matrix ";
};

TEST_F(SparseInputs, MatrixMarketKeepsStoredZeros) {
  std::string wanted = "sparse<[[0, 2], [1, 0]], [0, -7]> : tensor<2x3xi8>";
  EXPECT_EQ(read(banner + "coordinate integer general\n2 3 2\n2 1 -7\n1 3 0\n", "?x?xi8", csr),
            wanted);
  EXPECT_EQ(read("\xEF\xBB\xBF" + banner +
                     "Coordinate REAL general\r\n% a note\r\n\r\n 2\t3 2\r\n1 3 +0.0\r\n2  1 -.7D1",
                 "2x?xi8", csr),
            wanted);
}

TEST_F(SparseInputs, MatrixMarketHasSymmetriesArraysAndVectors) {
  EXPECT_EQ(read(banner + "coordinate pattern symmetric\n2 2 2\n1 1\n2 1\n", "2x2xi8"),
            "dense<[[1, 1], [1, 0]]> : tensor<2x2xi8>");
  EXPECT_EQ(read(banner + "array integer general\n2 2\n1\n2\n3\n4\n", "?x?xi8"),
            "dense<[[1, 3], [2, 4]]> : tensor<2x2xi8>");
  EXPECT_EQ(read(banner + "array integer symmetric\n2 2\n1\n2\n3\n", "?x?xi8"),
            "dense<[[1, 2], [2, 3]]> : tensor<2x2xi8>");
  EXPECT_EQ(read(banner + "array integer skew-symmetric\n3 3\n1\n2\n3\n", "?x?xi8"),
            "dense<[[0, -1, -2], [1, 0, -3], [2, 3, 0]]> : tensor<3x3xi8>");
  EXPECT_EQ(read(banner + "coordinate real general\n1 3 1\n1 2 5\n", "?xi8"),
            "dense<[0, 5, 0]> : tensor<3xi8>");
}

TEST_F(SparseInputs, FrosttMayHaveAHeader) {
  EXPECT_EQ(read("# a note\n1 2 3\n2 1 4\n", "?x3xi8"),
            "dense<[[0, 3, 0], [4, 0, 0]]> : tensor<2x3xi8>");
  EXPECT_EQ(read("2 1\n2 2\n1 2 3\n", "?x?xi8"), "dense<[[0, 3], [0, 0]]> : tensor<2x2xi8>");
  EXPECT_EQ(read("1 5\n3 6\n", "?xi8"), "dense<[5, 0, 6]> : tensor<3xi8>");
}

TEST_F(SparseInputs, ErrorsNameTheLine) {
  std::string head = banner + "coordinate real general\n2 2 2\n1 1 1\n";
  EXPECT_THAT(read(head + "0 1 1\n", "2x2xi8"), HasSubstr("line 4: coordinate 0 is out of bounds"));
  EXPECT_THAT(read(head + "2 1 1.5\n", "2x2xi8"),
              HasSubstr("line 4: '1.5' is not a value of type i8"));
  EXPECT_THAT(read(head + "2 1 1e6\n", "2x2xf16"), HasSubstr("line 4: '1e6' is not a value"));
  EXPECT_THAT(read(head + "2 1\n", "2x2xi8"), HasSubstr("line 4: expected 3 numbers, but found 2"));
  EXPECT_THAT(read(head + "1 1 2\n", "2x2xi8"), HasSubstr("entry (1, 1) twice"));
  EXPECT_THAT(read(head, "2x2xi8"), HasSubstr("it has 1 entries, but its header says 2"));
  EXPECT_THAT(read(head + "2 1 1\n", "3x2xi8"), HasSubstr("its shape (2, 2) does not fit"));
  EXPECT_THAT(read(banner + "array complex general\n", "2x2xf32"), HasSubstr("line 1: 'complex'"));
}

TEST_F(SparseInputs, DamagedFilesGiveAValueOrAnError) {
  Choices choices(1);
  for (int round = 0; round < 3000; ++round) {
    std::string text = choices.pick<std::string>(
        {banner + "coordinate real symmetric\n3 3 2\n2 1 1.5\n3 3 -2\n",
         banner + "array integer skew-symmetric\n3 3\n1\n2\n3\n", "2 2\n3 3\n1 2 3\n3 1 4\n"});
    EXPECT_NE(read(mutate(text, choices), choices.pick({"?x?xf32", "3x3xi8"}), csr), "");
  }
}

TEST_F(SparseInputs, DrawnValuesReplayFromTheirAttributes) {
  Choices choices(1);
  Layout layout(64);
  std::set<size_t> counts;
  for (const char *levels :
       {"(j : dense, i : compressed)", "(i : compressed, j : loose_compressed), posWidth = 8",
        "(i : loose_compressed, j : dense)", "(i : compressed(nonunique), j : singleton)",
        "(i : compressed(nonunique), j : singleton(soa)), crdWidth = 8",
        "(i floordiv 2 : dense, j floordiv 4 : compressed, i mod 2 : dense, j mod 4 : dense)",
        "(i : dense, j floordiv 4 : dense, j mod 4 : structured[2, 4])"})
    for (int round = 0; round < 100; ++round) {
      sparse::Format format =
          *sparse::Format::of(typeOf(round % 10 ? "2x20xi8" : "2x300xi8", levels));
      TupleType type = llvm::cantFail(sparse::packedType(format, maxDrawnEntries(format)));
      std::vector<Element> drawn(layout.sizeOf(type));
      std::vector<Element> replayed(drawn.size());
      drawSparse(
          format, type, layout, choices,
          [&](const lockstep::Run &run, Element *to) {
            std::generate_n(to, run.count, [&] { return Element{choices.below(4)}; });
          },
          drawn);
      Attribute pinned = parseAttribute(toText(toAttribute(drawn, type, layout)), context.get());
      counts.insert(sparse::countEntries(pinned));
      llvm::cantFail(fromAttribute(pinned, type, layout, replayed));
      ASSERT_TRUE(llvm::equal(drawn, replayed, [](const Element &a, const Element &b) {
        return a.word == b.word && a.state == b.state;
      })) << levels;
    }
  EXPECT_THAT(counts, testing::IsSupersetOf({0, 1, 7, 8, 9, 17, 40}));
}

} // namespace
} // namespace lockstep
