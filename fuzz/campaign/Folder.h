// Writes a campaign folder. Whenever the process dies, each file is whole or absent, and a record
// appears only after the files that it names.
#pragma once

#include "fuzz/campaign/History.h"
#include "oracles/Judge.h"

namespace lockstep {

/// What a campaign tests, in the words that its folder stores. Rebuilding a compiler or a plugin
/// does not change them.
std::string describeCompiler(const Toolchain &toolchain, const PipelineChoice &pipelines);

class Folder {
public:
  /// Creates the folder if needed and keeps other processes out of it until it is destroyed. Fails
  /// if one is in it.
  static llvm::Expected<Folder> open(const std::string &path);

  /// Opens `path` for a campaign on `compiler`. If it holds a campaign on another, this opens a
  /// folder inside it instead, which is the same each time.
  static llvm::Expected<Folder> openFor(const std::string &path, const std::string &compiler);

  const History &history() const { return held; }
  const std::string &path() const { return held.folder; }

  llvm::Error save(const RunRecord &run);
  /// `texts` has the content of each of the finding's files.
  llvm::Error save(SavedFinding finding, llvm::ArrayRef<std::string> texts);

  /// Copies in what `other` has and this folder lacks: runs, findings and corpus. Merging the same
  /// runs again changes nothing. Of two findings with one id, the earlier stays.
  llvm::Error merge(const History &other);

private:
  llvm::Error addCompilers(llvm::ArrayRef<std::string> compilers);
  llvm::Error mergeCorpus(const std::string &other);

  History held;
  std::unique_ptr<llvm::raw_ostream> lock;
};

} // namespace lockstep
