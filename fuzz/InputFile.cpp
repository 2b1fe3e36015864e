#include "fuzz/InputFile.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"

namespace fs = llvm::sys::fs;

namespace lockstep {

llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> readInputFile(llvm::StringRef path) {
  llvm::Expected<fs::file_t> file =
      path == "-" ? fs::getStdinHandle() : fs::openNativeFileForRead(path);
  if (!file)
    return llvm::createFileError(path, file.takeError());
  auto closing = llvm::scope_exit([&] {
    if (path != "-")
      std::ignore = fs::closeFile(*file);
  });
  fs::file_status status;
  if (std::error_code error = fs::status(*file, status))
    return llvm::createFileError(path, error);

  // A pipe or a device has no size, and may have no end.
  constexpr size_t chunk = 1 << 12;
  llvm::SmallVector<char, 0> bytes;
  while (std::max<uint64_t>(status.getSize(), bytes.size()) <= maxFileBytes) {
    size_t size = bytes.size();
    bytes.reserve(std::max<size_t>(status.getSize() + chunk, size + 1));
    bytes.resize_for_overwrite(bytes.capacity());
    llvm::Expected<size_t> count =
        fs::readNativeFile(*file, llvm::MutableArrayRef(bytes).drop_front(size));
    if (!count)
      return llvm::createFileError(path, count.takeError());
    bytes.truncate(size + *count);
    if (*count == 0)
      return std::make_unique<llvm::SmallVectorMemoryBuffer>(std::move(bytes),
                                                             path == "-" ? "<stdin>" : path);
  }
  return llvm::createFileError(
      path, llvm::createStringError("it is larger than the limit of 1 GiB; use a part of it"));
}

llvm::Expected<std::vector<std::string>> listFolder(const std::string &folder) {
  std::vector<std::string> paths;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error))
    paths.push_back(entry->path());
  if (error && error != std::errc::no_such_file_or_directory)
    return llvm::createFileError(folder, error);
  llvm::sort(paths);
  return paths;
}

llvm::Expected<std::string> readFile(const std::string &path) {
  auto buffer = readInputFile(path);
  if (!buffer)
    return buffer.takeError();
  return (*buffer)->getBuffer().str();
}

} // namespace lockstep
