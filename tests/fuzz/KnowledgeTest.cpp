#include "fuzz/campaign/Knowledge.h"

#include <gmock/gmock.h>

namespace lockstep {
namespace {

TEST(Steering, ARareFaultIsNotAvoided) {
  EXPECT_EQ((FailureRate{.exposed = 1000, .failed = 1}.period()), 1U);
  EXPECT_EQ((FailureRate{.exposed = 1000, .failed = 40}.period()), 8U);
  EXPECT_EQ((FailureRate{.exposed = 100, .failed = 100}.period()), 64U);
}

TEST(Steering, OneBatchInAPeriodHasTheOpOfAFinding) {
  Knowledge knowledge = {.declined = {FeatureSet{Feature(1)}},
                         .periods = {{"frequent", 8}, {"rare", 1}}};
  knowledge.findings.resize(1);
  knowledge.learn({0, 2, "crash", "frequent"});
  knowledge.learn({0, 3, "crash", "rare"});
  std::map<Feature, unsigned> avoided;
  for (uint64_t batch = 100; batch < 116; ++batch) {
    std::vector<FeatureSet> features = knowledge.avoidedIn(batch);
    for (Feature feature : features.front())
      ++avoided[feature];
  }
  EXPECT_THAT(avoided, testing::ElementsAre(testing::Pair(1, 16), testing::Pair(2, 14)));
}

TEST(Steering, AnOpThatIsDeclinedAtTimesStays) {
  DeclineCounts counts;
  counts.addDeclined(1, 2);
  counts.addDeclined(2, 60);
  counts.addDeclined(3, 60);
  counts.addDeclined(4, DeclineCounts::particularWeight);
  counts.addConverted({{2, 40}, {3, 5}});
  EXPECT_THAT(counts.declined(), testing::UnorderedElementsAre(3, 4));
}

} // namespace
} // namespace lockstep
