#include "oracles/Outcome.h"

namespace json = llvm::json;

namespace lockstep {
namespace {

constexpr std::array<llvm::StringLiteral, 6> verdictNames = {"ok",    "unsupported", "wrong-code",
                                                             "crash", "invalid-ir",  "timeout"};

/// The counters of `tally`, which may be const.
template <typename AnyTally>
auto countersOf(AnyTally &tally) {
  return std::array{&tally.programs,
                    &tally.unsupported,
                    &tally.ops,
                    &tally.inputs,
                    &tally.defined,
                    &tally.checks,
                    &tally.elements,
                    &tally.constrained,
                    &tally.kernels,
                    &tally.vectorized,
                    &tally.checksByBackend[Interp],
                    &tally.checksByBackend[Cpu],
                    &tally.checksByBackend[Vulkan]};
}

} // namespace

llvm::StringRef nameOf(Verdict verdict) { return verdictNames[size_t(verdict)]; }

Tally &Tally::operator+=(const Tally &other) {
  for (auto [sum, term] : llvm::zip(countersOf(*this), countersOf(other)))
    *sum += *term;
  return *this;
}

void merge(Outcome &whole, Outcome part) {
  Tally tally = whole.tally;
  tally += part.tally;
  if (!isFinding(whole.verdict) && part.verdict > whole.verdict)
    whole = std::move(part);
  else if (whole.skipped.empty())
    whole.skipped = std::move(part.skipped);
  whole.tally = tally;
}

json::Value textToJSON(llvm::StringRef text) {
  return json::isUTF8(text) ? text.str() : json::fixUTF8(text);
}

json::Value toJSON(const Tally &tally) {
  json::Array counts;
  for (const uint64_t *counter : countersOf(tally))
    counts.push_back(*counter);
  return counts;
}

bool fromJSON(const json::Value &value, Tally &tally, json::Path path) {
  std::vector<uint64_t> counts;
  if (!json::fromJSON(value, counts, path))
    return false;
  for (auto [counter, count] : llvm::zip(countersOf(tally), counts))
    *counter = count;
  return true;
}

static json::Value toJSON(const Place &place) {
  return json::Object{{"line", place.line}, {"column", place.column}};
}

static bool fromJSON(const json::Value &value, Place &place, json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("line", place.line) && object.map("column", place.column);
}

static json::Value toJSON(const Counterexample::Argument &argument) {
  return json::Object{
      {"place", toJSON(argument.place)}, {"value", argument.value}, {"literal", argument.literal}};
}

static bool fromJSON(const json::Value &value, Counterexample::Argument &argument,
                     json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("place", argument.place) && object.map("value", argument.value) &&
         object.map("literal", argument.literal);
}

static json::Value toJSON(const Counterexample::Observation &observation) {
  return json::Object{{"backend", observation.backend}, {"value", textToJSON(observation.value)}};
}

static bool fromJSON(const json::Value &value, Counterexample::Observation &observation,
                     json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("backend", observation.backend) &&
         object.map("value", observation.value);
}

static json::Value toJSON(const Counterexample &example) {
  return json::Object{{"arguments", example.arguments},
                      {"subject", example.subject},
                      {"allowed", example.allowed},
                      {"observations", example.observations}};
}

static bool fromJSON(const json::Value &value, Counterexample &example, json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("arguments", example.arguments) &&
         object.map("subject", example.subject) && object.map("allowed", example.allowed) &&
         object.map("observations", example.observations);
}

json::Value toJSON(const Outcome &outcome) {
  return json::Object{
      {"verdict", int(outcome.verdict)},
      {"message", textToJSON(outcome.message)},
      {"backend", outcome.backend},
      {"pass", textToJSON(outcome.pass)},
      {"pattern", textToJSON(outcome.pattern)},
      {"site", outcome.crashSite},
      {"guess", outcome.isGuess},
      {"indirect", outcome.isIndirect},
      {"undefined", outcome.isUndefined},
      {"op", textToJSON(outcome.op)},
      {"place", toJSON(outcome.place)},
      {"counterexample", outcome.counterexample ? toJSON(*outcome.counterexample) : nullptr},
      {"skipped", outcome.skipped},
      {"tally", toJSON(outcome.tally)}};
}

bool fromJSON(const json::Value &value, Outcome &outcome, json::Path path) {
  json::ObjectMapper object(value, path);
  int verdict = 0;
  bool isRead =
      object && object.map("verdict", verdict) && object.map("message", outcome.message) &&
      object.map("backend", outcome.backend) && object.map("pass", outcome.pass) &&
      object.map("pattern", outcome.pattern) && object.map("site", outcome.crashSite) &&
      object.map("guess", outcome.isGuess) && object.map("indirect", outcome.isIndirect) &&
      object.map("undefined", outcome.isUndefined) && object.map("op", outcome.op) &&
      object.map("place", outcome.place) && object.map("counterexample", outcome.counterexample) &&
      object.map("skipped", outcome.skipped) && object.map("tally", outcome.tally);
  outcome.verdict = Verdict(verdict);
  return isRead;
}

} // namespace lockstep
