#include "fuzz/check/TestFile.h"

#include "backends/Context.h"
#include "fuzz/InputFile.h"
#include "fuzz/check/Excess.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Support/ToolUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace mlir;

namespace lockstep {
namespace {

/// A context keeps every constant that it has seen, so the worker's is renewed after this much.
constexpr size_t bytesPerContext = 1 << 26;

bool holdsBytecode(StringRef text) { return isBytecode(llvm::MemoryBufferRef(text, "")); }

OwningOpRef<ModuleOp> parseUnverified(StringRef text, StringRef name, MLIRContext *context) {
  // The lexer needs a terminating zero, and bytecode the alignment of its resources.
  auto copy = llvm::WritableMemoryBuffer::getNewUninitMemBuffer(text.size(), "", llvm::Align(4096));
  if (!copy)
    llvm::report_bad_alloc_error("cannot copy a file");
  llvm::copy(text, copy->getBufferStart());
  return parseSourceString<ModuleOp>(StringRef(copy->getBufferStart(), text.size()),
                                     ParserConfig(context, /*verifyAfterParse=*/false), name);
}

std::string explainParseError(StringRef text, const std::string &error) {
  if (holdsBytecode(text))
    return "the bytecode is damaged or of a newer MLIR (" + error +
           "); write it again, or give the program as text";
  return text.contains('\0') ? "the file is binary, but not MLIR's bytecode; name a .mlir file"
                             : error;
}

/// The worker's answer: nothing if `text` is a valid module, else `line:column:cause`.
std::string tryParsing(StringRef text, MLIRContext *context) {
  auto refusal = [](Place place, StringRef cause) {
    return llvm::formatv("{0}:{1}:{2}", place.line, place.column, cause).str();
  };
  Worker::enterBackend("parser");
  FirstError error(context);
  OwningOpRef<ModuleOp> module = parseUnverified(text, "section", context);
  if (!module)
    return refusal(placeOf(error.location), explainParseError(text, error.message));
  if (std::optional<Excess> excess = findExcess(*module))
    return refusal(excess->place, excess->message);
  return succeeded(verify(*module)) ? "" : refusal(placeOf(error.location), error.message);
}

Worker::Handler makeTrier() {
  return [context = std::shared_ptr<MLIRContext>(), seen = size_t(0)](StringRef text) mutable {
    if (!context || seen > bytesPerContext) {
      context = makeContext();
      seen = 0;
    }
    seen += text.size();
    return tryParsing(text, context.get());
  };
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

TestFileReader::TestFileReader(const Limits &limits) : worker(limits, makeTrier) {}

Section TestFileReader::parse(StringRef text, uint64_t lineOffset, StringRef name,
                              MLIRContext *context) {
  Section section = {text, lineOffset};
  std::variant<std::string, Death> reply = worker.call(text);
  if (const auto *death = std::get_if<Death>(&reply)) {
    section.error = "MLIR cannot read this: " + death->cause +
                    "; it is damaged or nested too deeply, or needs a higher --memory or --timeout";
    section.errorPlace = {!holdsBytecode(text), 1};
    return section;
  }
  if (StringRef refusal = std::get<std::string>(reply); !refusal.empty()) {
    for (uint64_t *number : {&section.errorPlace.line, &section.errorPlace.column}) {
      refusal.consumeInteger(10, *number);
      refusal.consume_front(":");
    }
    section.error = refusal;
    return section;
  }
  FirstError error(context);
  section.module = parseUnverified(text, name, context);
  section.error = error.message;
  if (section.module)
    for (FunctionOpInterface function : section.functions())
      if (function->hasAttr(driverMark))
        function.erase();
  return section;
}

llvm::Expected<TestFile> TestFileReader::load(StringRef path, MLIRContext *context) {
  llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> buffer = readInputFile(path);
  if (!buffer)
    return buffer.takeError();
  return load(std::move(*buffer), context);
}

llvm::Expected<TestFile> TestFileReader::load(std::unique_ptr<llvm::MemoryBuffer> buffer,
                                              MLIRContext *context) {
  TestFile file;
  file.buffer = std::move(buffer);
  file.name = file.buffer->getBufferIdentifier();
  StringRef text = file.buffer->getBuffer();
  if (holdsBytecode(text)) {
    file.sections.push_back(parse(text, 0, file.name, context));
    return file;
  }
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
    return llvm::createStringError(file.name + ": the file is UTF-16; save it as UTF-8");
  text.consume_front("\xef\xbb\xbf");
  if (!text.contains('\n') && text.rtrim().contains('\r') && !text.contains('\0'))
    return llvm::createStringError(file.name + ": lines end in CR alone; save it with LF or CRLF");
  if (std::optional<Excess> excess = findExcess(text))
    return llvm::createStringError(file.locate({}, excess->place, excess->message));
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
      file.sections.push_back(
          parse(StringRef(begin, file.lines[index - 1].end() - begin), first, file.name, context));
    }
    first = index + 1;
  }
  return file;
}

StringRef TestFile::line(uint64_t number) const {
  return number - 1 < lines.size() ? lines[number - 1] : "";
}

std::string TestFile::locate(const Section &section, Place place, StringRef message) const {
  if (place.line == 0)
    return name + ": " + message.str();
  return llvm::formatv("{0}:{1}:{2}: {3}", name, place.line + section.lineOffset, place.column,
                       message);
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
      // A broken link is an error when it is read; a pipe would never end.
      if ((name.ends_with(".mlir") || name.ends_with(".mlirbc")) &&
          (llvm::sys::fs::is_regular_file(name) || !llvm::sys::fs::exists(name)))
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
