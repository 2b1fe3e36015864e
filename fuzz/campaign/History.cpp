#include "fuzz/campaign/History.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;
namespace fs = llvm::sys::fs;

namespace lockstep {
namespace {

/// LLVM's parser recurses. A record is four deep.
bool isNestedTooDeeply(StringRef json) {
  constexpr int limit = 64;
  int depth = 0;
  bool isInString = false;
  for (size_t at = 0; at < json.size() && depth <= limit; ++at) {
    if (isInString && json[at] == '\\')
      ++at;
    else if (json[at] == '"')
      isInString = !isInString;
    else if (!isInString)
      depth += (json[at] == '[' || json[at] == '{') - (json[at] == ']' || json[at] == '}');
  }
  return depth > limit;
}

llvm::Error damaged(StringRef path, const llvm::Twine &why) {
  return llvm::createStringError(path + " is damaged: " + why + "; repair or delete it");
}

template <typename Record>
llvm::Expected<Record> readRecord(const std::string &path) {
  llvm::Expected<std::string> bytes = readFile(path);
  if (!bytes)
    return bytes.takeError();
  StringRef text = *bytes;
  text.consume_front("\xEF\xBB\xBF");
  if (isNestedTooDeeply(text))
    return damaged(path, "its brackets are nested too deeply");
  llvm::Expected<Record> record = llvm::json::parse<Record>(text, "record");
  return record ? std::move(record) : damaged(path, llvm::toString(record.takeError()));
}

const std::string &idOf(const RunRecord &run) { return run.id; }
const std::string &idOf(const SavedFinding &finding) { return finding.result.id; }

template <typename Record>
llvm::Error readRecords(const std::string &folder, std::map<std::string, Record> &records) {
  llvm::Expected<std::vector<std::string>> paths = listFolder(folder);
  if (!paths)
    return paths.takeError();
  for (const std::string &path : *paths) {
    // File managers and archivers leave hidden files with the same extension.
    if (!path.ends_with(".json") || llvm::sys::path::filename(path).starts_with("."))
      continue;
    llvm::Expected<Record> record = readRecord<Record>(path);
    if (!record)
      return record.takeError();
    std::string id = idOf(*record);
    records.emplace(std::move(id), std::move(*record));
  }
  return llvm::Error::success();
}

} // namespace

Summary History::totals() const {
  Summary sum;
  for (const auto &[id, run] : runs)
    sum += run.summary;
  return sum;
}

std::vector<Result> History::results() const {
  llvm::StringMap<uint64_t> hits;
  for (const auto &[name, run] : runs)
    for (const auto &[id, count] : run.hits)
      hits[id] += count;
  auto ordered = llvm::to_vector(llvm::make_pointer_range(llvm::make_second_range(findings)));
  llvm::sort(ordered, [](const auto *a, const auto *b) {
    return std::tie(a->found, a->result.id) < std::tie(b->found, b->result.id);
  });
  std::vector<Result> list;
  list.reserve(ordered.size());
  for (const SavedFinding *finding : ordered) {
    Result &result = list.emplace_back(finding->result);
    result.file = result.reproducer = pathOfFile(finding->files.front());
    // A run that was killed may have saved a finding but not its hit.
    result.hits = std::max<uint64_t>(hits.lookup(result.id), 1);
  }
  return list;
}

std::vector<const RunRecord *> History::runsInOrder() const {
  std::vector<const RunRecord *> ordered;
  llvm::append_range(ordered, llvm::make_pointer_range(llvm::make_second_range(runs)));
  llvm::sort(ordered, [](const RunRecord *a, const RunRecord *b) {
    return std::tie(a->started, a->id) < std::tie(b->started, b->id);
  });
  return ordered;
}

std::optional<uint64_t> History::lastSeed(const Shard &shard) const {
  const RunRecord *last = nullptr;
  for (const RunRecord *run : runsInOrder())
    if (!last || run->shard == shard || last->shard != shard)
      last = run;
  return last ? std::optional(last->seed) : std::nullopt;
}

uint64_t History::nextProgram(const Sequence &sequence) const {
  auto names = llvm::map_to_vector(sequence.lowerings, std::mem_fn(&Preset::name));
  uint64_t next = 0;
  for (const auto &[id, run] : runs) {
    bool isSibling = run.shard.count == sequence.shard.count && run.shard != sequence.shard;
    bool sharesLowering = llvm::any_of(
        run.lowerings, [&](StringRef name) { return llvm::is_contained(names, name); });
    if (run.seed != sequence.seed || isSibling || !sharesLowering)
      continue;
    // Programs are numbered anew for other lowerings, but each lowering's rounds stay the same.
    next = std::max(next, llvm::equal(run.lowerings, names)
                              ? run.next
                              : llvm::divideCeil(run.next, run.lowerings.size()) * names.size());
  }
  return next;
}

llvm::Expected<std::optional<Manifest>> readManifest(const std::string &folder) {
  std::string path = folder + "/campaign.json";
  if (!fs::exists(path))
    return std::nullopt;
  llvm::Expected<Manifest> manifest = readRecord<Manifest>(path);
  if (manifest && manifest->format > folderFormat)
    return llvm::createStringError(llvm::formatv("{0} is a campaign of format {1}, and this "
                                                 "Lockstep reads up to format {2}; use a newer one",
                                                 folder, manifest->format, folderFormat));
  return manifest;
}

llvm::Expected<History> readHistory(const std::string &folder) {
  llvm::Expected<std::optional<Manifest>> manifest = readManifest(folder);
  if (!manifest)
    return manifest.takeError();
  History history = {folder, manifest->value_or(Manifest())};
  if (llvm::Error error = readRecords(folder + "/runs", history.runs))
    return error;
  if (llvm::Error error = readRecords(folder + "/findings", history.findings))
    return error;
  // Deleting the reproducer is the natural way to make a campaign forget a finding.
  std::erase_if(history.findings, [&](const auto &entry) {
    return !fs::exists(history.pathOfFile(entry.second.files.front()));
  });
  return history;
}

} // namespace lockstep
