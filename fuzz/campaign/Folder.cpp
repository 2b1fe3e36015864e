#include "fuzz/campaign/Folder.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

#include <fcntl.h>
#include <unistd.h>

namespace fs = llvm::sys::fs;

namespace lockstep {
namespace {

llvm::Error makeFolder(const std::string &path) {
  std::error_code error = fs::create_directories(path, /*IgnoreExisting=*/true, fs::all_all);
  return error ? llvm::createFileError(path, error) : llvm::Error::success();
}

template <typename Record>
llvm::Error writeRecord(const std::string &path, const Record &record, unsigned indent) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm::json::OStream(stream, indent).value(toJSON(record));
  return writeFile(path, text + "\n", Durability::Synced);
}

/// What a process that was killed in `writeFile` left.
llvm::Error removeDrafts(const std::string &folder) {
  llvm::Expected<std::vector<std::string>> paths = listFolder(folder);
  if (!paths)
    return paths.takeError();
  for (const std::string &path : *paths)
    if (isDraft(path))
      std::ignore = fs::remove(path);
  return llvm::Error::success();
}

/// The originals stay, so a copy need not wait for the disk.
llvm::Error copyFile(const std::string &from, const std::string &to) {
  llvm::Expected<std::string> text = readFile(from);
  return text ? writeFile(to, *text) : text.takeError();
}

} // namespace

std::string describeCompiler(const Toolchain &toolchain, const PipelineChoice &pipelines) {
  llvm::SmallString<128> text("MLIR " LLVM_VERSION_STRING);
  for (auto [index, opt] : llvm::enumerate(toolchain.opts)) {
    llvm::SmallString<128> path(opt);
    std::ignore = fs::make_absolute(path);
    llvm::sys::path::remove_dots(path, /*remove_dot_dot=*/true);
    text = index == 0 ? path.str().str() : (text + " and " + path).str();
  }
  if (pipelines.implementation == Implementation::Lockstep)
    text += " with Lockstep's passes";
  for (const std::string &plugin : toolchain.plugins)
    text.append({", plugin ", llvm::sys::path::filename(plugin)});
  if (!pipelines.custom.empty())
    text.append({", pipeline ", pipelines.custom});
  if (!toolchain.device.empty())
    text.append({", device ", toolchain.device});
  return textToJSON(text).getAsString()->str();
}

llvm::Expected<Folder> Folder::open(const std::string &path) {
  // A folder of a newer format is left as it is.
  if (llvm::Error error = readManifest(path).takeError())
    return error;
  for (const char *part : {"/runs", "/findings"})
    if (llvm::Error error = makeFolder(path + part))
      return error;

  // The kernel drops this kind of lock when its process dies, and workers do not inherit it.
  Folder folder;
  int descriptor = -1;
  std::error_code error = fs::openFileForWrite(path + "/lock", descriptor, fs::CD_OpenAlways);
  if (!error) {
    folder.lock = std::make_unique<llvm::raw_fd_ostream>(descriptor, /*shouldClose=*/true);
    error = fs::tryLockFile(descriptor);
  }
  if (struct flock holder = {.l_type = F_WRLCK};
      error == std::errc::no_lock_available && fcntl(descriptor, F_GETLK, &holder) == 0)
    return llvm::createStringError(llvm::formatv(
        "{0} is in use by another campaign (process {1}); give each its own --out, and merge them "
        "with 'lockstep report'",
        path, holder.l_pid));
  if (error)
    return llvm::createFileError(path + "/lock", error);

  for (const char *part : {"", "/runs", "/findings"})
    if (llvm::Error failure = removeDrafts(path + part))
      return failure;
  if (llvm::Error failure = readHistory(path).moveInto(folder.held))
    return failure;
  return folder;
}

llvm::Expected<Folder> Folder::openFor(const std::string &path, const std::string &compiler) {
  std::string apart =
      llvm::formatv("{0}/apart/{1:x-8}", path, uint32_t(llvm::xxh3_64bits(compiler)));
  llvm::Expected<std::optional<Manifest>> manifest = readManifest(path);
  if (!manifest)
    return manifest.takeError();
  if (*manifest && (*manifest)->isForOthersThan(compiler))
    return openFor(apart, compiler);
  llvm::Expected<Folder> folder = open(path);
  if (!folder)
    return folder;
  // Another campaign came and went before the lock was taken.
  if (folder->held.manifest.isForOthersThan(compiler))
    return openFor(apart, compiler);
  if (llvm::Error error = folder->addCompilers(compiler))
    return error;
  return folder;
}

llvm::Error Folder::addCompilers(llvm::ArrayRef<std::string> compilers) {
  std::vector<std::string> &known = held.manifest.compilers;
  size_t before = known.size();
  for (const std::string &compiler : compilers)
    if (!llvm::is_contained(known, compiler))
      known.push_back(compiler);
  return known.size() == before ? llvm::Error::success()
                                : writeRecord(path() + "/campaign.json", held.manifest, 2);
}

llvm::Error Folder::save(const RunRecord &run) {
  held.runs[run.id] = run;
  return writeRecord(path() + "/runs/" + run.id + ".json", run, 0);
}

llvm::Error Folder::save(SavedFinding finding, llvm::ArrayRef<std::string> texts) {
  for (auto [name, text] : llvm::zip_equal(finding.files, texts))
    if (llvm::Error error = writeFile(held.pathOfFile(name), text, Durability::Synced))
      return error;
  if (llvm::Error error = writeRecord(held.pathOfFile(finding.result.id + ".json"), finding, 2))
    return error;
  std::string id = finding.result.id;
  held.findings[id] = std::move(finding);
  return llvm::Error::success();
}

llvm::Error Folder::merge(const History &other) {
  if (llvm::Error error = addCompilers(other.manifest.compilers))
    return error;
  // Findings come first, so that no run is ever ahead of them.
  for (const auto &[id, finding] : other.findings) {
    if (auto mine = held.findings.find(id);
        mine != held.findings.end() && mine->second.found <= finding.found)
      continue;
    std::vector<std::string> names = finding.files;
    names.push_back(id + ".json");
    for (const std::string &name : names)
      if (fs::exists(other.pathOfFile(name)))
        if (llvm::Error error = copyFile(other.pathOfFile(name), held.pathOfFile(name)))
          return error;
    held.findings[id] = finding;
  }
  for (const auto &[id, run] : other.runs) {
    if (auto mine = held.runs.find(id);
        mine != held.runs.end() && mine->second.seconds >= run.seconds)
      continue;
    std::string name = "/runs/" + id + ".json";
    if (llvm::Error error = copyFile(other.folder + name, path() + name))
      return error;
    held.runs[id] = run;
  }
  return mergeCorpus(other.folder);
}

/// An input's name is the hash of its content.
llvm::Error Folder::mergeCorpus(const std::string &other) {
  llvm::Expected<std::vector<std::string>> lowerings = listFolder(other + "/corpus");
  if (!lowerings)
    return lowerings.takeError();
  for (const std::string &from : *lowerings) {
    if (!fs::is_directory(from))
      continue;
    std::string to = path() + "/corpus/" + llvm::sys::path::filename(from).str();
    llvm::Expected<std::vector<std::string>> inputs = listFolder(from);
    if (!inputs)
      return inputs.takeError();
    if (llvm::Error error = makeFolder(to))
      return error;
    for (const std::string &input : *inputs) {
      std::string copy = to + "/" + llvm::sys::path::filename(input).str();
      // A campaign that is running may have pruned the input since.
      if (!fs::exists(copy))
        if (std::optional<std::string> bytes = llvm::expectedToOptional(readFile(input)))
          if (llvm::Error error = writeFile(copy, *bytes))
            return error;
    }
  }
  return llvm::Error::success();
}

} // namespace lockstep
