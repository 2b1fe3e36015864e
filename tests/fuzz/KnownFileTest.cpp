#include "fuzz/gate/KnownFile.h"

#include "tests/Mutations.h"

#include <gmock/gmock.h>

namespace lockstep {
namespace {

/// As the first release wrote it. Every later one must read it whole.
constexpr llvm::StringLiteral formatOne =
    "# A comment\n"
    "@format 1\n"
    "@reach lowering=l sweep=1a2b3c4d pipelines=5e6f7a8b programs=100 cpu=80 interp=90\n"
    "l-wrong-code-arith.remsi-52ff lowering=l backend=interp arith.remsi=00c0ffee # see #12\n"
    "l-crash-pass-0835\n";

std::string errorOf(llvm::StringRef text) {
  return llvm::toString(KnownFile::parse(text, "known.txt").takeError());
}

TEST(KnownFile, ReadsFormatOne) {
  KnownFile file = llvm::cantFail(KnownFile::parse(formatOne, ""));
  const KnownFile::Entry &entry = file.findings.at("l-wrong-code-arith.remsi-52ff");
  EXPECT_EQ(entry.lowering, "l");
  EXPECT_EQ(entry.backend, "interp");
  EXPECT_EQ(entry.marks, (Marks{{"arith.remsi", "00c0ffee"}}));
  EXPECT_EQ(entry.comment, "see #12");
  EXPECT_TRUE(file.findings.at("l-crash-pass-0835").marks.empty());
  const Reach &reach = file.reach.at("l");
  EXPECT_EQ(reach.programsHash, "1a2b3c4d");
  EXPECT_EQ(reach.pipelinesHash, "5e6f7a8b");
  EXPECT_EQ(reach.programs, 100U);
  EXPECT_EQ(reach.judged, (std::map<std::string, uint64_t>{{"cpu", 80}, {"interp", 90}}));
}

TEST(KnownFile, NamesTheLineAndTheCause) {
  EXPECT_EQ(errorOf("\n@format 2\n"), "known.txt:2: format 2 needs a newer Lockstep");
  EXPECT_EQ(errorOf("@reach programs=many"), "known.txt:1: expected a number after 'programs='");
  EXPECT_THAT(errorOf("# a\rb\r"), testing::HasSubstr("known.txt:1: a line ends in CR alone"));
  EXPECT_THAT(errorOf("<<<<<<< HEAD"), testing::HasSubstr("known.txt:1: expected"));
  EXPECT_THAT(errorOf(llvm::StringRef("\xFF\xFE@\0", 4)), testing::HasSubstr("UTF-8"));
}

TEST(KnownFile, WhatParsesPrintsAndParsesTheSame) {
  Choices choices(1);
  unsigned parsed = 0;
  for (unsigned round = 0; round < 5000; ++round) {
    auto file = llvm::expectedToOptional(KnownFile::parse(mutate(formatOne.str(), choices), ""));
    if (!file)
      continue;
    ++parsed;
    llvm::Expected<KnownFile> again = KnownFile::parse(file->print(), "");
    ASSERT_TRUE(bool(again)) << llvm::toString(again.takeError()) << file->print();
    EXPECT_EQ(again->print(), file->print());
  }
  EXPECT_GT(parsed, 500U);
}

} // namespace
} // namespace lockstep
