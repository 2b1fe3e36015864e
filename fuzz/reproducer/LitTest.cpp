#include "backends/outside/Spelling.h"
#include "fuzz/Compilers.h"
#include "fuzz/Report.h"
#include "fuzz/check/LitText.h"
#include "fuzz/check/RunLines.h"
#include "fuzz/reproducer/Subject.h"
#include "oracles/Boundary.h"

#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;
using llvm::StringRef;

namespace lockstep {
namespace {

/// The part of the file that depends on the verdict.
struct Test {
  std::string command;
  std::string module;
  /// For people; and FileCheck's line, if there is one.
  std::string note;
  std::string check;
};

/// The flags that `mlir-opt` and `lockstep check` share.
std::string passFlags(const Subject &subject) {
  std::string flags;
  for (const std::string &plugin : subject.judge.toolchain().plugins)
    flags += " --load-pass-plugin=" + shellQuoted(plugin);
  return flags + " --pass-pipeline=" + shellQuoted(subject.pipeline);
}

std::string optCommand(const Subject &subject) {
  StringRef opt = subject.judge.toolchain().opt;
  if (opt.empty())
    opt = optToolFor(subject.pipeline);
  return shellQuoted(opt) + " %s" + passFlags(subject);
}

std::string timeLimit(const Subject &subject) {
  return subject.outcome.verdict == Verdict::Timeout
             ? formatv("timeout {0} ", subject.judge.toolchain().timeoutSeconds).str()
             : "";
}

llvm::Expected<Test> testOfResult(const Subject &subject) {
  if (subject.outcome.backend == backendNames[Vulkan])
    return llvm::createStringError("it takes a Vulkan device");
  llvm::Expected<Facts> facts = subject.ask(Question::Driver);
  if (!facts)
    return facts.takeError();
  Facts &driver = *facts;
  return Test{
      formatv("{0} \\\n// RUN:   | mlir-opt --pass-pipeline={1} \\\n"
              "// RUN:   | {2}mlir-runner -e {3} --entry-point-result={4}{5} | FileCheck %s",
              optCommand(subject), shellQuoted(driver["finishing"]), timeLimit(subject),
              driver["name"], driver["type"],
              driver["library"].empty() ? "" : " --shared-libs=%mlir_c_runner_utils"),
      driver["module"],
      formatv("@{0} returns {1}. Allowed: {2}", driver["name"], driver["meaning"],
              driver["allowed"]),
      "// CHECK: {{^}}" + driver["right"] + "{{$}}\n"};
}

/// For a pass that dies, hangs or leaves invalid IR.
llvm::Expected<Test> testOfPass(const Subject &subject) {
  const Outcome &outcome = subject.outcome;
  Test test = {timeLimit(subject) + optCommand(subject), printable(*subject.program.module),
               "The test passes once the pipeline takes this program."};
  if (outcome.verdict == Verdict::InvalidIR && outcome.backend == backendNames[Cpu]) {
    test.command += " | mlir-translate --mlir-to-llvmir";
    return test;
  }
  if (!outcome.backend.empty())
    return llvm::createStringError("it shows only in Lockstep's " + outcome.backend + " backend");
  auto fails = [&](const Program &program) {
    std::optional<Facts> facts =
        llvm::expectedToOptional(subject.ask(Question::Lowered, program, subject.pipeline));
    return !facts || !facts->at("failure").empty();
  };
  // Making sure of a hang would take as long as the hang.
  if (outcome.verdict == Verdict::Timeout || fails(subject.program))
    return test;
  Program wrapped = subject.program.clone();
  if (!wrapInWords(wrapped.function()) || !fails(wrapped))
    return llvm::createStringError("the pipeline does not fail on the program alone");
  wrapped.function().removeArgAttrsAttr();
  test.module = printable(*wrapped.module);
  return test;
}

llvm::Expected<Test> testWithStockTools(const Subject &subject) {
  llvm::Expected<Test> test =
      subject.outcome.counterexample ? testOfResult(subject) : testOfPass(subject);
  std::string version = versionOf(subject.judge, subject.judge.toolchain().opt);
  if (test && respell(test->module, version) != test->module)
    return llvm::createStringError("that release of MLIR spells the program differently");
  return test;
}

Test testWithLockstep(const Subject &subject, StringRef reason) {
  const Toolchain &toolchain = subject.judge.toolchain();
  std::string command = "lockstep check %s" + passFlags(subject);
  if (!toolchain.opt.empty())
    command += " --opt=" + shellQuoted(toolchain.opt);
  if (!toolchain.device.empty())
    command += " --device=" + shellQuoted(toolchain.device);
  return {command, printable(*subject.program.module),
          "Stock tools cannot show this fault: " + reason.str() + "."};
}

} // namespace

std::string writeLitTest(const Subject &subject) {
  const Outcome &outcome = subject.outcome;
  llvm::Expected<Test> stock = testWithStockTools(subject);
  Test test = stock ? *stock : testWithLockstep(subject, llvm::toString(stock.takeError()));
  return "// RUN: " + test.command + "\n//\n" + reproducerMark.str() + "\n" +
         commented(nameOf(outcome.verdict).str() + ": " + headline(outcome) + "\n" +
                   details(outcome, {}, "  ") + test.note) +
         test.check + test.module;
}

} // namespace lockstep
