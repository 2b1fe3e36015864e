// Reads the files and folders that a user names.
#pragma once

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace lockstep {

constexpr uint64_t maxFileBytes = uint64_t(1) << 30;

/// `-` is standard input. Fails, naming the file, if it cannot be read or has more than
/// `maxFileBytes`.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> readInputFile(llvm::StringRef path);

/// The same, as a string.
llvm::Expected<std::string> readFile(const std::string &path);

/// The paths in `folder`, sorted; none if it does not exist.
llvm::Expected<std::vector<std::string>> listFolder(const std::string &folder);

} // namespace lockstep
