// Text that stays text in a Markdown page.
#pragma once

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace lockstep::markdown {

/// More backticks than `text` has in a row, and at least `least`.
inline std::string fenceFor(llvm::StringRef text, size_t least) {
  std::string fence(least, '`');
  while (text.contains(fence))
    fence += '`';
  return fence;
}

/// A code block, with the empty line after it.
inline std::string block(llvm::StringRef text, llvm::StringRef language = "") {
  std::string fence = fenceFor(text, 3);
  return fence + language.str() + "\n" + text.rtrim().str() + "\n" + fence + "\n\n";
}

/// Code within a line.
inline std::string code(std::string text) {
  llvm::replace(text, '\n', ' ');
  std::string fence = fenceFor(text, 1);
  return fence.size() == 1 ? fence + text + fence : fence + " " + text + " " + fence;
}

/// Prose on one line, or in a table's cell.
inline std::string plain(llvm::StringRef text) {
  std::string safe;
  for (char each : text) {
    if (llvm::StringRef("\\`*_[]<>&#~$|").contains(each))
      safe += '\\';
    safe += each == '\n' ? ' ' : each;
  }
  return safe;
}

} // namespace lockstep::markdown
