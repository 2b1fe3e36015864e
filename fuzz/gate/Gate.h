// Corpus, sweep and a fixed fuzz run, against the findings that are known.
#pragma once

#include "fuzz/gate/KnownFile.h"

namespace lockstep {

/// One thing that the gate has to say.
struct Remark {
  enum Kind {
    New,
    /// A known finding's op fails on other programs than before, or in another way.
    Changed,
    /// Fewer programs could be checked than before.
    Fallen,
    Known,
    Fixed,
    /// As many programs could be checked as before.
    Held,
  };

  bool fails() const { return kind <= Fallen; }
  llvm::StringRef kindName() const;

  Kind kind;
  std::string lowering;
  /// A finding's id, or `reach`.
  std::string name;
  std::string message;
};

struct GateReport {
  bool passes() const { return llvm::none_of(remarks, std::mem_fn(&Remark::fails)); }

  Summary summary;
  /// By id. Only those that fail the gate have files.
  std::map<std::string, Finding> findings;
  std::vector<Remark> remarks;
  /// The known findings, with what this run saw in place of what it could have seen.
  KnownFile updated;
};

struct GateOptions {
  /// Its `isKnown` is the gate's to set.
  SurveyOptions survey;
  /// Those that the user wants. One that is missing checks nothing, which is a fall.
  Backends wanted = {true, true, true};
  uint64_t fuzzedPrograms = 0;
};

llvm::Expected<GateReport> judgeGate(const GateOptions &options, const KnownFile &known,
                                     JudgePool &judges);

} // namespace lockstep
