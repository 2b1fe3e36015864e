// Results for people and for machines.
#pragma once

#include "fuzz/Coverage.h"

#include <map>

namespace lockstep {

/// One function that was checked, or one distinct finding of a campaign.
struct Result {
  std::string file;
  std::string function;
  std::string lowering;
  std::string pipeline;
  Outcome outcome;
  std::vector<std::string> ops;
  /// The line of the file that `outcome.place` is on, and the names of the counterexample's
  /// arguments.
  std::string sourceLine;
  std::vector<std::string> argumentNames;
  /// If there are several `--opt`, the name of each one's verdict on this program.
  std::map<std::string, std::string> compilers;
  /// For findings of a campaign.
  std::string id;
  std::string reproducer;
  uint64_t hits = 0;
  /// The `typeNameOf` the op at fault.
  std::string type;
};

class Summary {
public:
  Summary() = default;
  explicit Summary(const Tally &tally) : tally(tally) {}

  Tally tally;
  /// How many programs were unsupported for each reason.
  std::map<std::string, uint64_t> reasons;
  Coverage coverage;

  /// Counts a program as unsupported if `outcome` says so.
  void countIfUnsupported(const Outcome &outcome);
  Summary &operator+=(const Summary &other);

private:
  void count(const std::string &reason, uint64_t programs);
};

/// What went wrong and whose fault it is, in one line.
std::string headline(const Outcome &outcome);

/// The input, the allowed result and what each backend gave; a line each, starting with `indent`.
std::string details(const Outcome &outcome, llvm::ArrayRef<std::string> argumentNames,
                    llvm::StringRef indent);

/// A line for each of the result's `compilers`, starting with `indent`.
std::string listCompilers(const Result &result, llvm::StringRef indent);

/// Prints a result that is not `ok` as a compiler would.
void printDiagnostic(const Result &result, llvm::raw_ostream &out);

/// The reasons for `unsupported` with their counts, the most frequent first.
std::vector<std::pair<std::string, uint64_t>> rankReasons(const Summary &summary);

/// Prints how much was compared, and the main reasons for what was not.
void printSummary(const Summary &summary, llvm::raw_ostream &out);

/// Gives `object` the field `compilers`, if the result has any.
void addCompilers(const Result &result, llvm::json::Object &object);

/// The document that `--json` writes.
llvm::json::Object toDocument(const Summary &summary, llvm::ArrayRef<Result> results);

/// A file that is `Synced` is whole or absent even after the machine loses power.
enum class Durability { Cached, Synced };

/// Writes `text` to `path`, whole or not at all. `-` is standard output.
llvm::Error writeFile(llvm::StringRef path, llvm::StringRef text,
                      Durability durability = Durability::Cached);

/// Whether `path` is named as `writeFile` names a file that it has yet to finish.
bool isDraft(llvm::StringRef path);

/// `1234567` as `1,234,567`.
std::string grouped(uint64_t number);

} // namespace lockstep
