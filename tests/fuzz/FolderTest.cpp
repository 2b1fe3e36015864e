#include "fuzz/campaign/Folder.h"
#include "fuzz/report/Render.h"
#include "tests/Mutations.h"

#include "llvm/Support/FileSystem.h"

#include <gmock/gmock.h>

namespace lockstep {
namespace {

TEST(Shards, HoldEachProgramOnce) {
  for (size_t lowerings : {1, 3}) {
    for (uint64_t count : {1, 2, 5}) {
      for (uint64_t programs = 0; programs < 40; ++programs) {
        std::vector<uint64_t> numbers;
        Sequence sequence = {.lowerings = std::vector(lowerings, &presets().front())};
        for (uint64_t index = 0; index < count; ++index) {
          sequence.shard = {index, count};
          for (uint64_t own = 0; own < sequence.countBefore(programs); ++own)
            numbers.push_back(sequence.numberOf(own));
        }
        llvm::sort(numbers);
        EXPECT_THAT(numbers, testing::ElementsAreArray(llvm::to_vector(llvm::seq(programs))));
      }
    }
  }
}

TEST(History, ResumesPastWhatAnyOverlappingRunJudged) {
  const Preset *a = &presets()[0];
  const Preset *b = &presets()[1];
  History history;
  history.runs["x"] = {
      .seed = 1, .shard = {0, 2}, .lowerings = {a->name.str(), b->name.str()}, .next = 21};
  EXPECT_EQ(history.nextProgram({.seed = 1, .lowerings = {a, b}, .shard = {0, 2}}), 21U);
  EXPECT_EQ(history.nextProgram({.seed = 1, .lowerings = {a, b}, .shard = {1, 2}}), 0U);
  EXPECT_EQ(history.nextProgram({.seed = 1, .lowerings = {a, b}, .shard = {1, 3}}), 21U);
  EXPECT_EQ(history.nextProgram({.seed = 1, .lowerings = {a}}), 11U);
  EXPECT_EQ(history.nextProgram({.seed = 1, .lowerings = {&presets()[2]}}), 0U);
  EXPECT_EQ(history.nextProgram({.seed = 2, .lowerings = {a, b}}), 0U);
}

TEST(History, ADamagedRecordIsNamedOrStillGivesAReport) {
  llvm::SmallString<64> scratch;
  ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("lockstep-test", scratch));
  std::string folder = scratch.str().str();
  llvm::cantFail(
      llvm::cantFail(Folder::open(folder)).merge(llvm::cantFail(readHistory(SAMPLE_CAMPAIGN))));
  std::vector<std::string> records = {folder + "/campaign.json"};
  for (const char *part : {"/runs", "/findings"})
    llvm::copy_if(llvm::cantFail(listFolder(folder + part)), std::back_inserter(records),
                  [](llvm::StringRef path) { return path.ends_with(".json"); });

  Choices choices(1);
  unsigned read = 0;
  for (unsigned round = 0; round < 300; ++round) {
    std::string path = choices.pick(records);
    std::string whole = llvm::cantFail(readFile(path));
    llvm::cantFail(writeFile(path, mutate(whole, choices)));
    if (llvm::Expected<History> history = readHistory(folder)) {
      ++read;
      EXPECT_THAT(renderPage(*history, history->results(), [](const Result &) { return false; }),
                  testing::EndsWith("</html>\n"));
    } else {
      EXPECT_THAT(llvm::toString(history.takeError()),
                  testing::AnyOf(testing::HasSubstr(path), testing::HasSubstr("format")));
    }
    llvm::cantFail(writeFile(path, whole));
  }
  EXPECT_GT(read, 0U);
  EXPECT_FALSE(llvm::sys::fs::remove_directories(folder));
}

} // namespace
} // namespace lockstep
