// Lets `CaseTest.cpp` run the cases of other dialects than the scalar ones.
#include "reference/OpTable.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/MemoryBuffer.h"

#include <gtest/gtest.h>

#include <filesystem>

namespace lockstep::test {
namespace {

TEST(Cases, NameEveryOpOfTheirDialects) {
  llvm::StringSet<> words;
  for (const auto &file : std::filesystem::directory_iterator(LOCKSTEP_REFERENCE_CASES)) {
    auto text = llvm::MemoryBuffer::getFile(file.path().string());
    llvm::SmallVector<llvm::StringRef> pieces;
    llvm::SplitString((*text)->getBuffer(), pieces, " \n\"(");
    words.insert_range(pieces);
  }
  for (llvm::StringRef name : OpTable::get().names())
    if (llvm::is_contained(llvm::split(LOCKSTEP_DIALECTS, ' '), name.split('.').first))
      EXPECT_TRUE(words.contains(name)) << name.str() << " has no case";
}

} // namespace
} // namespace lockstep::test

int main(int argc, char **argv) {
  // That test is about the scalar dialects.
  GTEST_FLAG_SET(filter, "-Cases.CoverEveryOp");
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
