#include "fuzz/campaign/Records.h"

using llvm::StringRef;
namespace json = llvm::json;

namespace lockstep {
namespace {

/// The counters of `tally`, which may be const, with their names in a record.
template <typename AnyTally>
auto countersOf(AnyTally &tally) {
  using Counter = std::pair<llvm::StringLiteral, decltype(&tally.programs)>;
  return std::vector<Counter>{{"programs", &tally.programs},
                              {"unsupported", &tally.unsupported},
                              {"ops", &tally.ops},
                              {"inputs", &tally.inputs},
                              {"defined", &tally.defined},
                              {"checks", &tally.checks},
                              {"checks_interp", &tally.checksByBackend[Interp]},
                              {"checks_cpu", &tally.checksByBackend[Cpu]},
                              {"checks_vulkan", &tally.checksByBackend[Vulkan]},
                              {"elements", &tally.elements},
                              {"constrained", &tally.constrained},
                              {"kernels", &tally.kernels},
                              {"vectorized", &tally.vectorized}};
}

template <typename Value>
json::Object objectOf(const std::map<std::string, Value> &map) {
  json::Object object;
  for (const auto &[key, value] : map)
    object[textToJSON(key).getAsString()->str()] = value;
  return object;
}

json::Array textsOf(llvm::ArrayRef<std::string> texts) {
  return json::Array(llvm::map_range(texts, textToJSON));
}

bool require(bool holds, json::Path path, llvm::StringLiteral message) {
  if (!holds)
    path.report(message);
  return holds;
}

bool isPlainName(StringRef name, json::Path path) {
  return require(!name.empty() && !name.starts_with(".") &&
                     name.find_first_of(StringRef("/\0", 2)) == StringRef::npos,
                 path, "expected a plain file name");
}

/// A time or a duration; the bound keeps arithmetic on it finite.
bool isSeconds(double seconds, json::Path path) {
  return require(seconds >= 0 && seconds < 1e11, path, "expected a number of seconds");
}

json::Value recordOf(const Counterexample &example) {
  json::Array inputs;
  for (const Counterexample::Argument &argument : example.arguments)
    inputs.push_back(json::Object{{"value", argument.value}, {"literal", argument.literal}});
  json::Array actual;
  for (const auto &[backend, value] : example.observations)
    actual.push_back(json::Object{{"backend", backend}, {"value", textToJSON(value)}});
  return json::Object{{"inputs", std::move(inputs)},
                      {"where", example.subject},
                      {"allowed", example.allowed},
                      {"actual", std::move(actual)}};
}

bool readCounterexample(const json::Value &value, Counterexample &example, json::Path path) {
  std::vector<std::map<std::string, std::string>> inputs;
  std::vector<std::map<std::string, std::string>> actual;
  json::ObjectMapper object(value, path);
  if (!object || !object.map("inputs", inputs) || !object.map("where", example.subject) ||
      !object.map("allowed", example.allowed) || !object.map("actual", actual))
    return false;
  for (auto &input : inputs)
    example.arguments.push_back({.value = input["value"], .literal = input["literal"]});
  for (auto &observation : actual)
    example.observations.push_back({observation["backend"], observation["value"]});
  return true;
}

bool readVerdict(StringRef name, Verdict &verdict, json::Path path) {
  using enum Verdict;
  for (Verdict each : {WrongCode, Crash, InvalidIR, Timeout})
    verdict = nameOf(each) == name ? each : verdict;
  return require(isFinding(verdict), path, "expected the verdict of a finding");
}

} // namespace

static json::Value toJSON(const RunRecord::Sample &sample) {
  return json::Object{{"seconds", sample.seconds}, {"programs", sample.programs}};
}

static bool fromJSON(const json::Value &value, RunRecord::Sample &sample, json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("seconds", sample.seconds) &&
         isSeconds(sample.seconds, path.field("seconds")) &&
         object.map("programs", sample.programs);
}

static json::Value toJSON(const RunRecord::Hint &hint) {
  return json::Object{{"lowering", hint.lowering},
                      {"kind", hint.kind},
                      {"symptom", textToJSON(hint.symptom)},
                      {"id", hint.id}};
}

static bool fromJSON(const json::Value &value, RunRecord::Hint &hint, json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("lowering", hint.lowering) && object.map("kind", hint.kind) &&
         object.map("symptom", hint.symptom) && object.map("id", hint.id);
}

json::Value toJSON(const Manifest &manifest) {
  return json::Object{{"format", manifest.format}, {"compilers", textsOf(manifest.compilers)}};
}

bool fromJSON(const json::Value &value, Manifest &manifest, json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("format", manifest.format) &&
         require(manifest.format >= 1, path.field("format"), "expected a positive number") &&
         (manifest.format > folderFormat || object.map("compilers", manifest.compilers));
}

json::Value toJSON(const RunRecord &run) {
  json::Object totals;
  for (auto [name, counter] : countersOf(run.summary.tally))
    totals[name] = *counter;
  return json::Object{{"id", run.id},
                      {"started", run.started},
                      {"seconds", run.seconds},
                      {"engine", run.engine},
                      {"jobs", run.jobs},
                      {"seed", run.seed},
                      {"shard", run.shard.index},
                      {"shards", run.shard.count},
                      {"lowerings", run.lowerings},
                      {"first", run.first},
                      {"next", run.next},
                      {"totals", std::move(totals)},
                      {"unsupported", objectOf(run.summary.reasons)},
                      {"coverage", run.summary.coverage},
                      {"hits", objectOf(run.hits)},
                      {"timeline", run.timeline},
                      {"declined", objectOf(run.declined)},
                      {"lessons", run.lessons}};
}

bool fromJSON(const json::Value &value, RunRecord &run, json::Path path) {
  std::map<std::string, uint64_t> totals;
  json::ObjectMapper object(value, path);
  bool isRead =
      object && object.map("id", run.id) && isPlainName(run.id, path.field("id")) &&
      object.map("started", run.started) && isSeconds(run.started, path.field("started")) &&
      object.map("seconds", run.seconds) && isSeconds(run.seconds, path.field("seconds")) &&
      object.map("engine", run.engine) && object.map("jobs", run.jobs) &&
      object.map("seed", run.seed) && object.map("shard", run.shard.index) &&
      object.map("shards", run.shard.count) && object.map("lowerings", run.lowerings) &&
      require(!run.lowerings.empty(), path.field("lowerings"), "expected a lowering") &&
      object.map("first", run.first) && object.map("next", run.next) &&
      object.map("totals", totals) && object.map("unsupported", run.summary.reasons) &&
      object.map("coverage", run.summary.coverage) && object.map("hits", run.hits) &&
      object.map("timeline", run.timeline) && object.mapOptional("declined", run.declined) &&
      object.mapOptional("lessons", run.lessons);
  for (auto [name, counter] : countersOf(run.summary.tally))
    *counter = totals[name.str()];
  return isRead;
}

json::Value toJSON(const SavedFinding &finding) {
  const Result &result = finding.result;
  const Outcome &outcome = result.outcome;
  json::Object object{{"id", result.id},
                      {"run", finding.run},
                      {"found", finding.found},
                      {"files", finding.files},
                      {"lowering", result.lowering},
                      {"pipeline", textToJSON(result.pipeline)},
                      {"function", textToJSON(result.function)},
                      {"ops", textsOf(result.ops)},
                      {"verdict", nameOf(outcome.verdict)},
                      {"message", textToJSON(outcome.message)},
                      {"backend", outcome.backend},
                      {"pass", textToJSON(outcome.pass)},
                      {"pattern", textToJSON(outcome.pattern)},
                      {"op", textToJSON(outcome.op)},
                      {"type", textToJSON(result.type)}};
  addCompilers(result, object);
  if (outcome.counterexample)
    object["counterexample"] = recordOf(*outcome.counterexample);
  return object;
}

bool fromJSON(const json::Value &value, SavedFinding &finding, json::Path path) {
  Result &result = finding.result;
  Outcome &outcome = result.outcome;
  std::string verdict;
  json::ObjectMapper object(value, path);
  json::Path files = path.field("files");
  if (!object || !object.map("id", result.id) || !isPlainName(result.id, path.field("id")) ||
      !object.map("run", finding.run) || !object.map("found", finding.found) ||
      !isSeconds(finding.found, path.field("found")) || !object.map("files", finding.files) ||
      !require(!finding.files.empty(), files, "expected the reproducer") ||
      !llvm::all_of(finding.files, [&](StringRef name) { return isPlainName(name, files); }) ||
      !object.map("lowering", result.lowering) || !object.map("pipeline", result.pipeline) ||
      !object.map("function", result.function) || !object.map("ops", result.ops) ||
      !object.map("verdict", verdict) ||
      !readVerdict(verdict, outcome.verdict, path.field("verdict")) ||
      !object.map("message", outcome.message) || !object.map("backend", outcome.backend) ||
      !object.map("pass", outcome.pass) || !object.mapOptional("pattern", outcome.pattern) ||
      !object.map("op", outcome.op) || !object.map("type", result.type) ||
      !object.mapOptional("compilers", result.compilers))
    return false;
  const json::Value *example = value.getAsObject()->get("counterexample");
  return !example || readCounterexample(*example, outcome.counterexample.emplace(),
                                        path.field("counterexample"));
}

} // namespace lockstep
