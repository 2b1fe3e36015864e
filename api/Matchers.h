// A GoogleTest matcher for pass pipelines. Its user links GoogleMock.
#pragma once

#include "api/Oracle.h"

#include "mlir/IR/OwningOpRef.h"

#include <gmock/gmock.h>

namespace lockstep {

// NOLINTBEGIN(readability-identifier-naming): GoogleTest's names.

class PreservationMatcher {
public:
  PreservationMatcher(std::string pipeline, const OracleOptions &options)
      : pipeline(std::move(pipeline)), options(options) {}

  template <typename Source>
  bool MatchAndExplain(const Source &source, testing::MatchResultListener *listener) const {
    llvm::Expected<Judgement> judgement = judgePipeline(source, pipeline, options);
    if (!judgement) {
      *listener << "which cannot be judged: " << llvm::toString(judgement.takeError());
      return false;
    }
    *listener << "which is judged so:\n" << judgement->report;
    return judgement->isPreserved();
  }
  bool MatchAndExplain(const mlir::OwningOpRef<mlir::ModuleOp> &module,
                       testing::MatchResultListener *listener) const {
    return MatchAndExplain(*module, listener);
  }

  void DescribeTo(std::ostream *out) const { *out << "is preserved by " << pipeline; }
  void DescribeNegationTo(std::ostream *out) const {
    *out << "is not shown to be preserved by " << pipeline;
  }

private:
  std::string pipeline;
  OracleOptions options;
};

/// Matches MLIR text, a `ModuleOp` or an `OwningOpRef` of one, if `judgePipeline` finds every
/// function `ok`.
inline testing::PolymorphicMatcher<PreservationMatcher>
IsPreservedBy(std::string pipeline, const OracleOptions &options = {}) {
  return testing::MakePolymorphicMatcher(PreservationMatcher(std::move(pipeline), options));
}

// NOLINTEND(readability-identifier-naming)

} // namespace lockstep
