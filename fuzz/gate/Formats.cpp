#include "fuzz/gate/Formats.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using llvm::formatv;
using llvm::StringRef;
namespace json = llvm::json;

namespace lockstep {
namespace {

/// XML has no way to write most control characters.
std::string xml(StringRef text) {
  std::string clean = textToJSON(text).getAsString()->str();
  llvm::erase_if(clean,
                 [](unsigned char each) { return each < ' ' && each != '\t' && each != '\n'; });
  std::string escaped;
  llvm::raw_string_ostream stream(escaped);
  llvm::printHTMLEscaped(clean, stream);
  return escaped;
}

const Result *resultOf(const Remark &remark, const GateReport &report) {
  auto finding = report.findings.find(remark.name);
  return finding == report.findings.end() ? nullptr : &finding->second.result;
}

std::string detailsOf(const Remark &remark, const GateReport &report) {
  const Result *result = resultOf(remark, report);
  if (!result || result->reproducer.empty())
    return remark.message;
  return remark.message + "\n" + details(result->outcome, {}, "") +
         "reproducer: " + result->reproducer;
}

std::string uriOf(StringRef path) {
  std::string uri = llvm::sys::path::is_absolute(path) ? "file://" : "";
  for (char each : path)
    uri += llvm::isAlnum(each) || StringRef("/-._~").contains(each)
               ? std::string(1, each)
               : "%" + llvm::toHex(StringRef(&each, 1));
  return uri;
}

} // namespace

std::string toJUnit(const GateReport &report) {
  std::map<std::string, std::vector<const Remark *>> suites;
  for (const Remark &remark : report.remarks)
    suites[remark.lowering].push_back(&remark);
  std::string text =
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"lockstep gate\">\n";
  for (const auto &[lowering, remarks] : suites) {
    auto isKnown = [](const Remark *remark) { return remark->kind == Remark::Known; };
    text += formatv(
        "  <testsuite name=\"{0}\" tests=\"{1}\" failures=\"{2}\" errors=\"0\" skipped=\"{3}\">\n",
        xml(lowering), remarks.size(), llvm::count_if(remarks, std::mem_fn(&Remark::fails)),
        llvm::count_if(remarks, isKnown));
    for (const Remark *remark : remarks) {
      text += formatv("    <testcase classname=\"{0}\" name=\"{1}\">", xml(lowering),
                      xml(remark->name));
      if (remark->fails())
        text += formatv("<failure type=\"{0}\" message=\"{1}\">{2}</failure>", remark->kindName(),
                        xml(remark->message), xml(detailsOf(*remark, report)));
      else if (isKnown(remark))
        text += formatv("<skipped message=\"known: {0}\"/>", xml(remark->message));
      else if (!remark->message.empty())
        text += formatv("<system-out>{0}</system-out>", xml(remark->message));
      text += "</testcase>\n";
    }
    text += "  </testsuite>\n";
  }
  return text + "</testsuites>\n";
}

std::string toSarif(const GateReport &report, StringRef knownPath, StringRef version) {
  constexpr std::array states = {"new", "updated", "new", "unchanged", "absent"};
  json::Array results;
  std::set<std::string> rules;
  for (const Remark &remark : report.remarks) {
    if (remark.kind == Remark::Held)
      continue;
    const Result *result = resultOf(remark, report);
    StringRef rule = result ? nameOf(result->outcome.verdict) : remark.kindName();
    rules.insert(rule.str());
    StringRef path = result && !result->reproducer.empty() ? result->reproducer : knownPath;
    json::Object location{{"artifactLocation", json::Object{{"uri", uriOf(path)}}},
                          {"region", json::Object{{"startLine", 1}}}};
    results.push_back(json::Object{
        {"ruleId", rule},
        {"level", remark.fails() ? "error" : "note"},
        {"baselineState", states[remark.kind]},
        {"message",
         json::Object{{"text", textToJSON(remark.name + ": " + detailsOf(remark, report))}}},
        {"partialFingerprints",
         json::Object{{"lockstep/v1", textToJSON(remark.lowering + " " + remark.name)}}},
        {"locations", json::Array{json::Object{{"physicalLocation", std::move(location)}}}}});
  }
  json::Object driver{{"name", "Lockstep"},
                      {"version", version},
                      {"rules", json::Array(llvm::map_range(rules, [](const std::string &id) {
                         return json::Value(json::Object{{"id", id}});
                       }))}};
  json::Object run{{"tool", json::Object{{"driver", std::move(driver)}}},
                   {"results", std::move(results)}};
  return formatv("{0:2}\n", json::Value(json::Object{
                                {"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                                {"version", "2.1.0"},
                                {"runs", json::Array{std::move(run)}}}));
}

} // namespace lockstep
