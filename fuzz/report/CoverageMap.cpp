#include "fuzz/report/Overview.h"

#include <set>

using llvm::StringRef;
namespace json = llvm::json;

namespace lockstep {
namespace {

constexpr size_t rowsPerTable = 32;

struct Cell : Coverage::Cell {
  uint64_t findings = 0;
};

/// Integers, then floats, then the rest; `i8` before `i16`.
struct TypeOrder {
  static int rankOf(StringRef type) {
    StringRef letters = type.take_until(llvm::isDigit);
    return letters == type ? (type == "index" ? 1 : 3) : letters.ends_with("i") ? 0 : 2;
  }
  bool operator()(StringRef a, StringRef b) const {
    return rankOf(a) != rankOf(b) ? rankOf(a) < rankOf(b) : a.compare_numeric(b) < 0;
  }
};

using Ops = std::map<StringRef, std::map<StringRef, Cell>>;

json::Object describe(StringRef type, const Cell &cell) {
  // A shade for each two orders of magnitude.
  const char *look = cell.findings                 ? "wrong"
                     : cell.declined > cell.passed ? "declined"
                     : cell.passed >= 10000        ? "many"
                     : cell.passed >= 100          ? "some"
                                                   : "few";
  return json::Object{
      {"look", look},
      {"title", llvm::formatv("{0}: {1} passed, {2} declined, {3} findings", type,
                              grouped(cell.passed), grouped(cell.declined), cell.findings)}};
}

/// Each table has only the types that its own ops met.
json::Object tableOf(llvm::iterator_range<Ops::const_iterator> ops) {
  std::set<StringRef, TypeOrder> types;
  for (const auto &[op, cells] : ops)
    for (const auto &[type, cell] : cells)
      types.insert(type);
  json::Array rows;
  for (const auto &[op, cells] : ops) {
    json::Array row;
    for (StringRef type : types)
      row.push_back(cells.contains(type) ? describe(type, cells.at(type))
                                         : json::Object{{"look", ""}});
    rows.push_back(json::Object{{"op", op.str()}, {"cells", std::move(row)}});
  }
  return json::Object{{"types", json::Array(llvm::map_range(types, std::mem_fn(&StringRef::str)))},
                      {"rows", std::move(rows)}};
}

} // namespace

json::Array coverageMapOf(const Coverage &coverage, llvm::ArrayRef<Result> results) {
  std::map<StringRef, Ops> lowerings;
  for (const auto &[key, cell] : coverage.cells) {
    auto [lowering, rest] = key.split(' ');
    auto [op, type] = rest.split(' ');
    lowerings[lowering][op][type] = {cell};
  }
  for (const Result &result : results)
    ++lowerings[result.lowering][result.outcome.op][result.type].findings;

  json::Array maps;
  for (const auto &[lowering, ops] : lowerings) {
    json::Array tables;
    size_t count = llvm::divideCeil(ops.size(), rowsPerTable);
    auto boundary = [&](size_t table) {
      return std::next(ops.begin(), ops.size() * table / count);
    };
    for (size_t table = 0; table < count; ++table)
      tables.push_back(tableOf({boundary(table), boundary(table + 1)}));
    size_t pairs = 0;
    for (const auto &[op, cells] : ops)
      pairs += cells.size();
    maps.push_back(json::Object{{"lowering", lowering.str()},
                                {"ops", grouped(ops.size())},
                                {"pairs", grouped(pairs)},
                                {"tables", std::move(tables)}});
  }
  return maps;
}

} // namespace lockstep
