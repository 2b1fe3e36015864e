#include "fuzz/check/TestFile.h"

#include "backends/Context.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Support/ToolUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace mlir;

namespace lockstep {
namespace {

/// The line on which brackets first nest too deeply, or 0.
uint64_t findDeepNesting(StringRef text) {
  unsigned depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    char each = text[at];
    if (each == '"') {
      for (++at; at < text.size() && text[at] != '"' && text[at] != '\n'; ++at)
        at += text[at] == '\\';
    } else if (text.substr(at).starts_with("//")) {
      at = std::min(text.find('\n', at), text.size());
    } else if (text.substr(at).starts_with("->") || text.substr(at).starts_with("<=") ||
               text.substr(at).starts_with(">=")) {
      ++at;
    } else if (StringRef("([{<").contains(each) && ++depth > maxBracketDepth) {
      return text.take_front(at).count('\n') + 1;
    } else if (StringRef(")]}>").contains(each) && depth > 0) {
      --depth;
    }
  }
  return 0;
}

Section parseSection(StringRef text, uint64_t lineOffset, StringRef name, MLIRContext *context) {
  Section section = {text, lineOffset};
  FirstError error(context);
  // The lexer needs a terminating zero.
  section.module = parseSourceString<ModuleOp>(text.str(), context, name);
  if (section.module)
    for (FunctionOpInterface function : section.functions())
      if (function->hasAttr(driverMark))
        function.erase();
  section.error = error.message;
  section.errorPlace = placeOf(error.location);
  return section;
}

} // namespace

SmallVector<FunctionOpInterface> Section::functions() const {
  SmallVector<FunctionOpInterface> all;
  module.get()->walk<WalkOrder::PreOrder>([&](Operation *op) {
    auto function = dyn_cast<FunctionOpInterface>(op);
    if (function && !function.isExternal())
      all.push_back(function);
    return op->hasTrait<OpTrait::SymbolTable>() ? WalkResult::advance() : WalkResult::skip();
  });
  return all;
}

llvm::Expected<TestFile> TestFile::load(StringRef path, MLIRContext *context) {
  auto buffer = llvm::MemoryBuffer::getFileOrSTDIN(path);
  if (!buffer)
    return llvm::createFileError(path, buffer.getError());
  return parse(std::move(*buffer), context);
}

llvm::Expected<TestFile> TestFile::parse(std::unique_ptr<llvm::MemoryBuffer> buffer,
                                         MLIRContext *context) {
  TestFile file;
  file.name = buffer->getBufferIdentifier();
  file.buffer = std::move(buffer);
  StringRef text = file.buffer->getBuffer();
  if (isBytecode(*file.buffer)) {
    file.sections.push_back(parseSection(text, 0, file.name, context));
    return file;
  }
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
    return llvm::createStringError(file.name + ": the file is UTF-16; save it as UTF-8");
  text.consume_front("\xef\xbb\xbf");
  if (uint64_t line = findDeepNesting(text))
    return llvm::createStringError(file.name + ":" + Twine(line) +
                                   ": brackets are nested more than " + Twine(maxBracketDepth) +
                                   " deep");
  llvm::append_range(file.lines, llvm::split(text, '\n'));
  file.runs = parseRunLines(text);

  // Without a RUN line to say so, the usual marker splits too.
  bool isSplit = file.runs.splitMarker || file.runs.lines.empty();
  std::string marker = file.runs.splitMarker.value_or(kDefaultSplitMarker);
  size_t first = 0;
  for (size_t index = 0; index <= file.lines.size(); ++index) {
    if (index < file.lines.size() && !(isSplit && file.lines[index].trim() == marker))
      continue;
    if (index > first) {
      const char *begin = file.lines[first].begin();
      file.sections.push_back(parseSection(StringRef(begin, file.lines[index - 1].end() - begin),
                                           first, file.name, context));
    }
    first = index + 1;
  }
  return file;
}

StringRef TestFile::line(uint64_t number) const {
  return number - 1 < lines.size() ? lines[number - 1] : "";
}

llvm::Expected<std::vector<std::string>> expandFolders(ArrayRef<std::string> paths) {
  std::vector<std::string> files;
  for (const std::string &path : paths) {
    if (!llvm::sys::fs::is_directory(path)) {
      files.push_back(path);
      continue;
    }
    auto first = ptrdiff_t(files.size());
    std::error_code error;
    for (llvm::sys::fs::recursive_directory_iterator entry(path, error, /*follow_symlinks=*/false),
         end;
         !error && entry != end; entry.increment(error)) {
      StringRef name = entry->path();
      if ((name.ends_with(".mlir") || name.ends_with(".mlirbc")) &&
          !llvm::sys::fs::is_directory(name))
        files.push_back(entry->path());
    }
    if (error)
      return llvm::createFileError(path, error);
    if (first == ptrdiff_t(files.size()))
      return llvm::createStringError(path + ": the folder has no .mlir or .mlirbc file");
    std::sort(files.begin() + first, files.end());
  }
  return files;
}

} // namespace lockstep
