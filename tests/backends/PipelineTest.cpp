#include "backends/Pipeline.h"

#include "tests/Mutations.h"

#include <gmock/gmock.h>

namespace lockstep {
namespace {

std::string normalize(llvm::StringRef pipeline) {
  llvm::Expected<std::vector<Stage>> stages = parseStages(pipeline);
  return stages ? toPipeline(*stages) : llvm::toString(stages.takeError());
}

TEST(Pipeline, KeepsNestingAndOptions) {
  const char *text = "builtin.module(a,func.func(b{x=1 y={p(q),r}},c),gpu.module(gpu.func(d),e),f)";
  EXPECT_EQ(normalize(text), text);
  std::vector<Stage> stages = llvm::cantFail(parseStages(text));
  ASSERT_EQ(stages.size(), 6U);
  EXPECT_EQ(stages[1].options, "x=1 y={p(q),r}");
  EXPECT_EQ(toPipeline(stages[3]), "builtin.module(gpu.module(gpu.func(d)))");
}

TEST(Pipeline, AddsTheAnchor) {
  EXPECT_EQ(normalize(" a ,\n func.func( b ) "), "builtin.module(a,func.func(b))");
  EXPECT_EQ(normalize(""), "builtin.module()");
}

TEST(Pipeline, NamesWhatIsMalformed) {
  EXPECT_THAT(normalize("a(b"), testing::HasSubstr("unmatched '('"));
  EXPECT_THAT(normalize("a)"), testing::HasSubstr("unmatched ')'"));
  EXPECT_THAT(normalize("a{b"), testing::HasSubstr("unmatched '{'"));
  EXPECT_THAT(normalize("{b}"), testing::HasSubstr("lacks a name"));
  EXPECT_THAT(normalize("a{b=" + std::string(65, '(') + "}"),
              testing::HasSubstr("options that are nested more than 64 deep"));
}

TEST(Pipeline, WhatParsesPrintsToAFixedPoint) {
  Choices choices(1);
  for (int round = 0; round < 20000; ++round) {
    std::string text = mutate("builtin.module(a,func.func(b{x={1,2}},c),d)", choices);
    if (auto stages = llvm::expectedToOptional(parseStages(text)))
      ASSERT_EQ(normalize(toPipeline(*stages)), toPipeline(*stages)) << text;
  }
}

} // namespace
} // namespace lockstep
