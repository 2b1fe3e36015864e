#include "fuzz/gate/KnownFile.h"

#include "fuzz/InputFile.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;

namespace lockstep {
namespace {

constexpr unsigned currentFormat = 1;

using Fields = std::map<std::string, std::string>;

std::string take(Fields &fields, const std::string &key) {
  auto field = fields.extract(key);
  return field ? field.mapped() : "";
}

/// Gives what is wrong with the line, if anything.
std::string readLine(StringRef line, KnownFile &file) {
  auto [content, comment] = line.split('#');
  llvm::SmallVector<StringRef> words;
  llvm::SplitString(content, words);
  if (words.empty())
    return "";
  if (words.front() == "@format") {
    unsigned format = 0;
    if (words.size() != 2 || words.back().getAsInteger(10, format))
      return "expected a number after @format";
    return format <= currentFormat ? ""
                                   : "format " + words.back().str() + " needs a newer Lockstep";
  }
  Fields fields;
  for (StringRef word : llvm::drop_begin(words)) {
    auto [key, value] = word.split('=');
    if (key.empty() || value.empty())
      return "expected NAME=VALUE, or # before a comment, at '" + word.str() + "'";
    fields[key.str()] = value;
  }
  std::string lowering = take(fields, "lowering");
  if (words.front() != "@reach") {
    if (!llvm::isAlnum(words.front().front()))
      return "expected a finding's id, @format or @reach, at '" + words.front().str() + "'";
    std::string backend = take(fields, "backend");
    file.findings[words.front().str()] = {lowering, backend, fields, comment.trim().str()};
    return "";
  }
  Reach &reach = file.reach[lowering] = {take(fields, "sweep"), take(fields, "pipelines")};
  for (const auto &[key, value] : fields)
    if (StringRef(value).getAsInteger(10, key == "programs" ? reach.programs : reach.judged[key]))
      return llvm::formatv("expected a number after '{0}='", key);
  return reach.programs == 0 ? "@reach lacks its number of programs" : "";
}

} // namespace

llvm::Expected<KnownFile> KnownFile::parse(StringRef text, StringRef path) {
  KnownFile file;
  text.consume_front("\xEF\xBB\xBF");
  for (uint64_t number = 0; StringRef line : llvm::split(text, '\n')) {
    ++number;
    std::string error = line.contains('\0') ? "save the file as UTF-8"
                        : line.trim().contains('\r')
                            ? "a line ends in CR alone; save the file with LF or CRLF"
                            : readLine(line, file);
    if (!error.empty())
      return llvm::createStringError(path + ":" + llvm::Twine(number) + ": " + error);
  }
  return file;
}

llvm::Expected<KnownFile> KnownFile::read(StringRef path) {
  auto buffer = readInputFile(path);
  if (!buffer)
    return llvm::createStringError("cannot read the known findings in " +
                                   llvm::toString(buffer.takeError()) +
                                   "; 'lockstep gate --update' writes them");
  return parse((*buffer)->getBuffer(), path);
}

std::string KnownFile::print() const {
  std::string text;
  llvm::raw_string_ostream out(text);
  auto field = [&](StringRef key, StringRef value) {
    if (!value.empty())
      out << ' ' << key << '=' << value;
  };
  out << "# Findings that `lockstep gate` does not fail on. `lockstep gate --update` rewrites "
         "this\n"
         "# file, and keeps the comment after each finding.\n@format "
      << currentFormat << '\n';
  for (const auto &[lowering, figures] : reach) {
    out << "@reach";
    field("lowering", lowering);
    field("sweep", figures.programsHash);
    field("pipelines", figures.pipelinesHash);
    out << " programs=" << figures.programs;
    for (const auto &[backend, count] : figures.judged)
      out << ' ' << backend << '=' << count;
    out << '\n';
  }
  for (const auto &[id, entry] : findings) {
    out << id;
    field("lowering", entry.lowering);
    field("backend", entry.backend);
    for (const auto &[op, mark] : entry.marks)
      field(op, mark);
    out << (entry.comment.empty() ? "" : " # ") << StringRef(entry.comment).split('\n').first
        << '\n';
  }
  return text;
}

std::string corpusFolder() {
  std::string program = llvm::sys::fs::getMainExecutable(nullptr, nullptr);
  StringRef prefix = llvm::sys::path::parent_path(llvm::sys::path::parent_path(program));
  return prefix.str() + "/share/lockstep/corpus";
}

std::string shippedKnownFile(Implementation implementation) {
  return corpusFolder() + "/known/mlir-" LLVM_VERSION_STRING +
         (implementation == Implementation::Upstream ? "-upstream.txt" : "-lockstep.txt");
}

} // namespace lockstep
