#include "fuzz/Coverage.h"

#include "backends/Inspect.h"
#include "fuzz/Steering.h"
#include "reference/Values.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
namespace json = llvm::json;

namespace lockstep {
namespace {

Type elementOf(Operation *op) { return getElementTypeOrSelf(subjectOf(op)); }

std::string nameOf(Type type) {
  if (type.isIntOrIndexOrFloat())
    return toText(type);
  return type.getAbstractType().getName().rsplit('.').second.str();
}

void addTo(Coverage::Cell &sum, const Coverage::Cell &term) {
  sum.passed += term.passed;
  sum.declined += term.declined;
}

} // namespace

Coverage &Coverage::operator+=(const Coverage &other) {
  for (const auto &[key, cell] : other.cells)
    addTo(cells[key], cell);
  return *this;
}

std::string typeNameOf(Operation *op) { return nameOf(elementOf(op)); }

void CoverageCounter::add(StringRef lowering, const Program &program, const Outcome &outcome) {
  auto &cells = counts[lowering];
  if (outcome.verdict == Verdict::Ok) {
    program.module.get().walk([&](Operation *op) {
      if (isComputation(op))
        ++cells[{op->getName(), elementOf(op)}].passed;
    });
  } else if (outcome.verdict == Verdict::Unsupported) {
    if (Operation *op = opAt(program, outcome.place); op && isComputation(op))
      ++cells[{op->getName(), elementOf(op)}].declined;
  }
}

Coverage CoverageCounter::finish() const {
  Coverage coverage;
  llvm::DenseMap<Type, std::string> names;
  for (const auto &[lowering, cells] : counts) {
    for (const auto &[key, cell] : cells) {
      std::string &type = names[key.second];
      if (type.empty())
        type = nameOf(key.second);
      addTo(coverage.cells[(lowering + " " + key.first.getStringRef() + " " + type).str()], cell);
    }
  }
  return coverage;
}

json::Value toJSON(const Coverage &coverage) {
  json::Object object;
  for (const auto &[key, cell] : coverage.cells)
    object[key.str()] = {cell.passed, cell.declined};
  return object;
}

bool fromJSON(const json::Value &value, Coverage &coverage, json::Path path) {
  const json::Object *object = value.getAsObject();
  if (!object)
    return path.report("expected object"), false;
  std::vector<uint64_t> counts;
  for (const auto &[key, cell] : *object) {
    if (!json::fromJSON(cell, counts, path.field(key)))
      return false;
    counts.resize(2);
    coverage.cells[key] = {counts[0], counts[1]};
  }
  return true;
}

} // namespace lockstep
