#include "backends/outside/Spelling.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using llvm::StringRef;

namespace lockstep {
namespace {

struct Rule {
  /// The last release that needs it.
  unsigned release;
  /// Only lines that hold this are matched against `pattern`.
  StringRef clue;
  llvm::Regex pattern;
  StringRef replacement;
};

std::string apply(llvm::ArrayRef<Rule> rules, std::string text, StringRef version) {
  unsigned release = 0;
  if (version.split("LLVM version ").second.consumeInteger(10, release))
    return text;
  for (const Rule &rule : rules) {
    if (release > rule.release || !StringRef(text).contains(rule.clue))
      continue;
    std::string changed;
    for (StringRef line : llvm::split(text, '\n'))
      changed +=
          (line.contains(rule.clue) ? rule.pattern.sub(rule.replacement, line) : line.str()) + "\n";
    changed.pop_back();
    text = std::move(changed);
  }
  return text;
}

} // namespace

std::string respell(std::string text, StringRef version) {
  static const std::array rules = {
      Rule{21, "mode = ", llvm::Regex("(tosa\\..*mode) = ([A-Z_]+)"), "\\1 = \"\\2\""},
      Rule{21, "tosa.target_env", llvm::Regex("tosa\\.target_env = #tosa\\.target_env<[^>]*>"),
           "tosa.target_env"},
      Rule{19, "spirv.AccessChain", llvm::Regex(" -> !spirv\\.ptr<.*"), ""},
  };
  return apply(rules, std::move(text), version);
}

std::string respellOutput(std::string text, StringRef version) {
  static const std::array rules = {
      Rule{21, "mode = ", llvm::Regex("(tosa\\..*mode) = \"([A-Z_]+)\""), "\\1 = \\2"},
  };
  return apply(rules, std::move(text), version);
}

} // namespace lockstep
