#include "fuzz/conform/Results.h"

#include "fuzz/Report.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

namespace json = llvm::json;
using llvm::StringRef;

namespace lockstep::conform {
namespace {

constexpr size_t shownCases = 3;
constexpr size_t shownMessage = 160;

uint64_t countCases(const Subject &subject, bool findings) {
  uint64_t count = 0;
  for (const Difference &difference : subject.differences)
    count += difference.isFinding() == findings ? difference.cases.size() : 0;
  return count;
}

StringRef statusOf(const Subject &subject) {
  return !subject.absence.empty()      ? "absent"
         : countCases(subject, true)   ? "differs"
         : !subject.missingOps.empty() ? "incomplete"
                                       : "conforms";
}

json::Object resultOf(const Subject &subject, const Difference &difference) {
  json::Array cases;
  for (const Difference::Case &each : difference.cases)
    cases.push_back(json::Object{{"signature", each.signature},
                                 {"target", each.target},
                                 {"message", textToJSON(each.message)}});
  return json::Object{{"subject", subject.name},
                      {"owner", textToJSON(subject.owner)},
                      {"file", textToJSON(difference.path)},
                      {"function", difference.function},
                      {"lowering", subject.isLowering ? subject.name : ""},
                      {"verdict", difference.verdict},
                      {"aspect", difference.aspect},
                      {"backend", ""},
                      {"pass", difference.pass},
                      {"ops", json::Array{difference.op}},
                      {"reproducer", textToJSON(difference.path)},
                      {"cases", std::move(cases)}};
}

} // namespace

llvm::Error saveFiles(Subject &subject, StringRef folder) {
  for (Difference &difference : subject.differences) {
    if (std::error_code error = llvm::sys::fs::create_directories(folder, /*IgnoreExisting=*/true,
                                                                  llvm::sys::fs::all_all))
      return llvm::createFileError(folder, error);
    bool isOurs = subject.isLowering && subject.owner == "Lockstep";
    difference.path =
        (folder + (isOurs ? "/lockstep-" : "/") + subject.name + "-" + difference.function + "-" +
         difference.verdict + "-" + difference.aspect + ".mlir")
            .str();
    if (llvm::Error error = writeFile(difference.path, difference.file))
      return error;
  }
  return llvm::Error::success();
}

void printSubject(const Subject &subject, llvm::raw_ostream &out) {
  out << subject.name << " (" << subject.owner << "): ";
  if (!subject.absence.empty()) {
    out << "not checked, since " << subject.absence << '\n';
    return;
  }
  out << subject.ops.size() << " operators, " << grouped(subject.combinations)
      << (subject.isLowering ? " legal combinations"
                             : " combinations (" + grouped(subject.legalCombinations) + " legal)");
  uint64_t wrong = countCases(subject, true);
  if (subject.isLowering)
    out << ": " << grouped(countCases(subject, false)) << " declined, " << grouped(wrong)
        << " failed\n";
  else
    out << ": " << (wrong ? grouped(wrong) : "no")
        << (wrong > 1 ? " differences\n" : " difference\n");
  if (!subject.missingOps.empty())
    out << "  not checked, since it cannot parse them: " << llvm::join(subject.missingOps, ", ")
        << '\n';
  for (const Difference &difference : subject.differences) {
    out << "  " << difference.op << ": " << difference.verdict << ", by " << difference.aspect
        << ": " << difference.path << '\n';
    for (const auto &[signature, target, message] :
         llvm::ArrayRef(difference.cases).take_front(shownCases))
      out << "      " << signature << (target.empty() ? "" : " under ") << target
          << (message.empty() ? "" : ": ") << StringRef(message).take_front(shownMessage)
          << (message.size() > shownMessage ? "...\n" : "\n");
    if (difference.cases.size() > shownCases)
      out << "      and " << grouped(difference.cases.size() - shownCases) << " more\n";
  }
}

json::Object toDocument(llvm::ArrayRef<Subject> subjects) {
  Summary summary;
  json::Array overview;
  json::Array results;
  for (const Subject &subject : subjects) {
    summary.tally += {.programs = subject.combinations,
                      .unsupported = countCases(subject, false),
                      .ops = subject.combinations,
                      .checks = subject.combinations};
    overview.push_back(json::Object{{"subject", subject.name},
                                    {"owner", textToJSON(subject.owner)},
                                    {"status", statusOf(subject)},
                                    {"message", textToJSON(subject.absence)},
                                    {"ops", subject.ops},
                                    {"missing_ops", subject.missingOps},
                                    {"combinations", subject.combinations},
                                    {"legal_combinations", subject.legalCombinations},
                                    {"differences", countCases(subject, true)},
                                    {"declined", countCases(subject, false)}});
    for (const Difference &difference : subject.differences)
      results.push_back(resultOf(subject, difference));
  }
  json::Object document = lockstep::toDocument(summary, {});
  document["subjects"] = std::move(overview);
  document["results"] = std::move(results);
  return document;
}

} // namespace lockstep::conform
