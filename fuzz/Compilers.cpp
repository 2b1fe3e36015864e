#include "fuzz/Compilers.h"

#include "backends/outside/Tool.h"

namespace lockstep {

static Case emptyCase(llvm::StringRef pipeline) {
  Case nothing;
  nothing.text = "module {}";
  nothing.pipeline = pipeline.empty() ? "builtin.module()" : pipeline;
  return nothing;
}

std::string versionOf(RemoteJudge &judge, const std::string &opt) {
  UsingOpt guard(judge, opt);
  std::optional<Facts> facts =
      llvm::expectedToOptional(judge.consult(Question::Version, emptyCase("")));
  return facts && !facts->at("version").empty() ? facts->at("version") : "of unknown version";
}

llvm::Error checkCompilers(RemoteJudge &judge, llvm::StringRef pipeline) {
  Case nothing = emptyCase(pipeline);
  for (const std::string &opt : judge.toolchain().opts) {
    UsingOpt guard(judge, opt);
    std::string message = llvm::toString(judge.consult(Question::Lowered, nothing).takeError());
    if (llvm::StringRef cause = message; cause.consume_front(startFailure))
      return llvm::createStringError("--opt: '" + opt + "' fails on an empty module: " + cause);
  }
  return llvm::Error::success();
}

std::map<std::string, std::string> compareCompilers(RemoteJudge &judge, const Case &item) {
  std::map<std::string, std::string> verdicts;
  if (judge.toolchain().opts.size() > 1)
    for (const std::string &opt : judge.toolchain().opts) {
      UsingOpt guard(judge, opt);
      verdicts[opt] = nameOf(judge.judge(item).front().verdict);
    }
  return verdicts;
}

} // namespace lockstep
