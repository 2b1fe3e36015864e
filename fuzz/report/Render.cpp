// The templates escape every value that they insert.
#include "fuzz/report/Render.h"

#include "Templates.inc"

#include "llvm/Support/Mustache.h"

using llvm::StringRef;
namespace json = llvm::json;

namespace lockstep {
namespace {

/// Longer texts are cut; the folder has them whole.
constexpr size_t longestOnPage = 20000;
constexpr size_t longestInSummary = 2000;
constexpr size_t findingsInSummary = 25;
constexpr size_t rowsInSummary = 40;
constexpr size_t reasonsInSummary = 10;

std::string render(StringRef text, json::Object data, bool keepsLines) {
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  llvm::mustache::MustacheContext context(allocator, saver);
  llvm::mustache::Template page(text, context);
  llvm::mustache::EscapeMap escapes = {
      {'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}, {'\'', "&#39;"}};
  if (!keepsLines) {
    escapes['\n'] = "&#10;";
    escapes['\r'] = "&#13;";
  }
  page.overrideEscapeCharacters(std::move(escapes));
  std::string result;
  llvm::raw_string_ostream stream(result);
  page.render(std::move(data), stream);
  return result;
}

void cutTexts(json::Object &object, size_t longest) {
  for (auto &[key, value] : object)
    if (std::optional<StringRef> text = value.getAsString(); text && text->size() > longest)
      value = textToJSON(text->take_front(longest).str() + " [...]");
}

void addReproducer(json::Object &finding, const History &history) {
  const SavedFinding &saved = history.findings.at(finding.getString("id")->str());
  llvm::Expected<std::string> text = readFile(history.pathOfFile(saved.files.front()));
  finding["reproducer"] =
      textToJSON(text ? StringRef(*text).rtrim().str() : llvm::toString(text.takeError()));
  finding["file"] = saved.files.front();
}

/// Keeps the first `count` rows of the list `name`, and says in `name`Left how many go.
void shorten(json::Object &data, StringRef name, size_t count, size_t longest) {
  json::Array &rows = *data.getArray(name);
  size_t left = rows.size() - std::min(rows.size(), count);
  while (rows.size() > count)
    rows.pop_back();
  for (json::Value &row : rows)
    cutTexts(*row.getAsObject(), longest);
  if (left)
    data[name.str() + "Left"] = grouped(left);
}

} // namespace

std::string renderPage(const History &history, llvm::ArrayRef<Result> results, IsKnown isKnown) {
  json::Object data = overviewOf(history, results, isKnown);
  for (json::Value &group : *data.getArray("groups")) {
    for (json::Value &finding : *group.getAsObject()->getArray("findings")) {
      addReproducer(*finding.getAsObject(), history);
      cutTexts(*finding.getAsObject(), longestOnPage);
    }
  }
  data["charts"] = chartsOf(history);
  data["maps"] = coverageMapOf(history.totals().coverage, results);
  return render(pageTemplate, std::move(data), /*keepsLines=*/true);
}

std::string renderSummary(const History &history, llvm::ArrayRef<Result> results, IsKnown isKnown) {
  json::Object data = overviewOf(history, results, isKnown);
  json::Array fresh;
  for (json::Value &group : *data.getArray("groups"))
    for (json::Value &finding : *group.getAsObject()->getArray("findings"))
      if (!*finding.getAsObject()->getBoolean("isKnown"))
        fresh.push_back(std::move(finding));
  auto timeOf = [&](const json::Value &finding) {
    return history.findings.at(finding.getAsObject()->getString("id")->str()).found;
  };
  std::sort(fresh.begin(), fresh.end(),
            [&](const json::Value &a, const json::Value &b) { return timeOf(a) > timeOf(b); });
  for (json::Value &finding :
       llvm::make_range(fresh.begin(), fresh.begin() + std::min(fresh.size(), findingsInSummary)))
    addReproducer(*finding.getAsObject(), history);
  data["latest"] = std::move(fresh);
  shorten(data, "latest", findingsInSummary, longestInSummary);
  shorten(data, "groups", rowsInSummary, longestInSummary / 4);
  shorten(data, "reasons", reasonsInSummary, longestInSummary / 4);
  // Values stand only inside HTML blocks, where Markdown has no meaning until a blank line.
  return render(summaryTemplate, std::move(data), /*keepsLines=*/false);
}

} // namespace lockstep
