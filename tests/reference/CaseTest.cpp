// Runs the values in `cases/`, which are derived from the specifications. `cases/README.md` gives
// their format.
#include "reference/OpTable.h"
#include "tests/reference/Evaluate.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/MemoryBuffer.h"

#include <gtest/gtest.h>

#include <filesystem>

using namespace mlir;

namespace lockstep::test {
namespace {

struct Case {
  /// The file's stem and the first line's number.
  std::string name;
  std::string text;

  std::string program() const {
    StringRef head = StringRef(text).split('|').first.trim();
    auto aliases = llvm::MemoryBuffer::getFile(LOCKSTEP_REFERENCE_CASES "/aliases.inc");
    return (aliases ? (*aliases)->getBuffer().str() : "") +
           (head.contains("@main") ? head.str() : functionOf(head));
  }
};

void PrintTo(const Case &entry, std::ostream *out) { *out << entry.name; }

std::vector<Case> readCases() {
  std::vector<Case> cases;
  for (const auto &file : std::filesystem::directory_iterator(LOCKSTEP_REFERENCE_CASES)) {
    if (file.path().extension() != ".txt")
      continue;
    auto buffer = llvm::MemoryBuffer::getFile(file.path().string());
    SmallVector<StringRef> lines;
    (*buffer)->getBuffer().split(lines, '\n');
    for (auto [number, line] : llvm::enumerate(lines)) {
      if (line.empty() || line.ltrim().starts_with("//"))
        continue;
      if (llvm::isAlpha(line.front()))
        cases.push_back({file.path().stem().string() + "_" + std::to_string(number + 1), ""});
      cases.back().text += line.str() + "\n";
    }
  }
  return cases;
}

struct Settings {
  Environment environment;
  bool choice = false;
  StringRef argumentTypes;
};

/// Takes the leading `[settings]` and `(argument types)` off `inputs`.
Settings consumeSettings(StringRef &inputs) {
  Settings settings;
  StringRef words;
  if (inputs.consume_front("["))
    std::tie(words, inputs) = inputs.split(']');
  inputs = inputs.trim();
  if (inputs.consume_front("("))
    std::tie(settings.argumentTypes, inputs) = inputs.split(')');
  Environment &environment = settings.environment;
  for (StringRef word : llvm::split(words, ' ')) {
    if (word == "one" || word == "other") {
      environment.oneExecution = true;
      settings.choice = word == "other";
    } else if (word == "shader") {
      environment.precision = Precision::Shader;
    } else if (word == "device") {
      environment.precision = Precision::Device;
    } else if (word == "preserve") {
      environment.preservedWidths = 16 | 32 | 64;
    } else if (word == "vulkan") {
      environment.isVulkanCode = true;
    } else if (word == "index32") {
      environment.indexWidth = 32;
    } else {
      EXPECT_EQ(word.str(), "") << "unknown setting";
    }
  }
  return settings;
}

class CaseTest : public testing::TestWithParam<Case> {};

TEST_P(CaseTest, GivesTheSpecifiedValues) {
  std::string text = GetParam().program();
  for (StringRef check : llvm::split(StringRef(GetParam().text).split('|').second, '|')) {
    auto [inputs, expected] = check.trim().split("=> ");
    Settings settings = consumeSettings(inputs);
    std::string actual = Program(text, settings.environment, settings.argumentTypes)
                             .evaluate(inputs, settings.choice);
    if (expected == "undefined")
      actual = StringRef(actual).split(": ").first.str();
    EXPECT_EQ(actual, expected.str()) << "for " << check.trim().str() << " in\n" << text;
  }
}

INSTANTIATE_TEST_SUITE_P(Specified, CaseTest, testing::ValuesIn(readCases()),
                         [](const auto &info) { return info.param.name; });

TEST(Cases, CoverEveryOp) {
  llvm::StringSet<> covered;
  for (const Case &entry : readCases())
    if (Program program(entry.program()); program.refusal().empty())
      program.module().walk([&](Operation *op) { covered.insert(op->getName().getStringRef()); });
  const llvm::StringSet<> dialects = {"arith", "math", "func",    "cf", "scf",
                                      "spirv", "llvm", "builtin", "ub"};
  for (StringRef name : OpTable::get().names())
    if (dialects.contains(name.split('.').first))
      EXPECT_TRUE(covered.contains(name)) << name.str() << " has no case";
}

} // namespace
} // namespace lockstep::test
