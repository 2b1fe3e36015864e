#include "backends/Pipeline.h"

#include "lowerings/sparsifier/Sparsifier.h"

#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace lockstep {
namespace {

constexpr size_t maxNesting = 64;

/// The length of the braced options that start `text`, or npos if they do not end.
size_t optionsLength(StringRef text) {
  int depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    depth += int(text[at] == '{') - int(text[at] == '}');
    if (depth == 0)
      return at + 1;
  }
  return StringRef::npos;
}

/// Options can hold pipelines, which MLIR parses by recursion.
size_t depthOf(StringRef options) {
  size_t deepest = 0;
  for (size_t depth = 0; char each : options) {
    depth += StringRef("({[").contains(each);
    depth -= depth > 0 && StringRef(")}]").contains(each);
    deepest = std::max(deepest, depth);
  }
  return deepest;
}

} // namespace

llvm::Expected<std::vector<Stage>> parseStages(StringRef pipeline) {
  auto malformed = [&](const char *why) {
    constexpr size_t shown = 120;
    return llvm::createStringError("pipeline '" + pipeline.take_front(shown) +
                                   (pipeline.size() > shown ? "...' " : "' ") + why);
  };
  std::vector<Stage> stages;
  llvm::SmallVector<std::string, 1> nesting;
  for (StringRef rest = pipeline.ltrim(); !rest.empty(); rest = rest.ltrim()) {
    if (rest.consume_front(","))
      continue;
    if (rest.consume_front(")")) {
      if (nesting.empty())
        return malformed("has an unmatched ')'");
      nesting.pop_back();
      continue;
    }
    StringRef name = rest.take_front(rest.find_first_of(",(){}"));
    rest = rest.drop_front(name.size());
    if (name.trim().empty())
      return malformed("lacks a name before a bracket");
    if (rest.consume_front("(")) {
      if (nesting.size() == maxNesting)
        return malformed("is nested more than 64 deep");
      nesting.push_back(name.trim().str());
      continue;
    }
    Stage &stage = stages.emplace_back(Stage{nesting, name.trim().str()});
    if (!nesting.empty() && (nesting.front() == "builtin.module" || nesting.front() == "any"))
      stage.nesting.erase(stage.nesting.begin());
    if (!rest.starts_with("{"))
      continue;
    size_t length = optionsLength(rest);
    if (length == StringRef::npos)
      return malformed("has an unmatched '{'");
    stage.options = rest.slice(1, length - 1).str();
    if (depthOf(stage.options) > maxNesting)
      return malformed("has options that are nested more than 64 deep");
    rest = rest.drop_front(length);
  }
  if (!nesting.empty())
    return malformed("has an unmatched '('");
  return stages;
}

std::vector<Stage> expandStages(llvm::ArrayRef<Stage> stages) {
  std::vector<Stage> expanded;
  for (const Stage &stage : stages) {
    std::optional<std::string> parts =
        stage.nesting.empty() ? expandSparsifier(stage.pass, stage.options) : std::nullopt;
    llvm::append_range(expanded, parts ? llvm::cantFail(parseStages(*parts)) : std::vector{stage});
  }
  return expanded;
}

std::string toPipeline(llvm::ArrayRef<Stage> stages) {
  std::string text = "builtin.module(";
  llvm::ArrayRef<std::string> open;
  for (const Stage &stage : stages) {
    size_t shared = llvm::mismatch(open, stage.nesting).first - open.begin();
    text.append(open.size() - shared, ')');
    if (&stage != stages.begin())
      text += ',';
    for (const std::string &anchor : llvm::drop_begin(stage.nesting, shared))
      text += anchor + "(";
    text += stage.pass + (stage.options.empty() ? "" : "{" + stage.options + "}");
    open = stage.nesting;
  }
  return text.append(open.size() + 1, ')');
}

} // namespace lockstep
