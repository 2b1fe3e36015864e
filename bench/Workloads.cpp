#include "bench/Workloads.h"

#include "bench/Measure.h"
#include "fuzz/campaign/History.h"

#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;
using llvm::raw_ostream;
using llvm::StringRef;

namespace lockstep::bench {
namespace {

constexpr StringRef runLine = "// RUN: mlir-opt %s --convert-arith-to-spirv\n";
constexpr std::array anyOps = {"addi", "subi", "muli", "xori", "andi", "ori", "maxsi", "minui"};
/// These lose nothing of their first operand, so the end of a long chain depends on its start.
constexpr std::array losslessOps = {"addi", "subi", "xori"};
constexpr size_t argumentCount = 4;

/// A launched program's peak memory counts from that of its parent, so no input is held whole.
std::string write(StringRef name, llvm::function_ref<void(raw_ostream &)> fill) {
  std::string path = scratchPath(name);
  llvm::cantFail(llvm::writeToOutput(path, [&](raw_ostream &out) {
    fill(out);
    return llvm::Error::success();
  }));
  return path;
}

/// Values are numbered from `%v0`, arguments first.
void printHeader(raw_ostream &out, const llvm::Twine &name, StringRef type, bool hasResult) {
  out << "func.func @" << name << '(';
  llvm::interleaveComma(llvm::seq(argumentCount), out,
                        [&](size_t index) { out << "%v" << index << ": " << type; });
  out << (hasResult ? ") -> " + type + " {\n" : ") {\n");
}

void printOp(raw_ostream &out, size_t result, StringRef op, size_t lhs, size_t rhs,
             StringRef type) {
  out << formatv("  %v{0} = arith.{1} %v{2}, %v{3} : {4}\n", result, op, lhs, rhs, type);
}

void printChain(raw_ostream &out, Choices &choices, const llvm::Twine &name, size_t ops,
                StringRef type, llvm::function_ref<StringRef(size_t)> opAt) {
  constexpr size_t reach = 16;
  printHeader(out, name, type, /*hasResult=*/true);
  size_t last = argumentCount - 1;
  for (size_t index = 0; index < ops; ++index, ++last)
    printOp(out, last + 1, opAt(index), last, last - 1 - choices.below(std::min(last, reach)),
            type);
  out << formatv("  return %v{0} : {1}\n}\n", last, type);
}

} // namespace

std::string writeFunctions(Choices &choices, size_t count) {
  return write("functions.mlir", [&](raw_ostream &out) {
    out << runLine;
    for (size_t index = 0; index < count; ++index)
      printChain(out, choices, "f" + llvm::Twine(index), 5, "i32",
                 [&](size_t) { return choices.pick(anyOps); });
  });
}

std::string writeChain(Choices &choices, size_t ops) {
  return write("chain.mlir", [&](raw_ostream &out) {
    printChain(out << runLine, choices, "f", ops, "i32",
               [&](size_t) { return choices.pick(losslessOps); });
  });
}

std::string writeIndependentOps(Choices &choices, size_t ops) {
  return write("independent.mlir", [&](raw_ostream &out) {
    printHeader(out << runLine, "f", "i32", /*hasResult=*/false);
    for (size_t index = 0; index < ops; ++index) {
      size_t lhs = choices.below(argumentCount);
      size_t rhs = choices.below(argumentCount);
      printOp(out, argumentCount + index, choices.pick(anyOps), lhs, rhs, "i32");
    }
    out << "  return\n}\n";
  });
}

std::string writeFailingChain(Choices &choices, size_t ops) {
  size_t faulty = ops / 4 + choices.below(ops / 2);
  return write("failing.mlir", [&](raw_ostream &out) {
    printChain(out << runLine, choices, "f", ops, "i16",
               [&](size_t index) { return index == faulty ? "maxsi" : choices.pick(losslessOps); });
  });
}

std::string writeArray(Choices &choices, size_t elements) {
  return write("array.npy", [&](raw_ostream &out) {
    std::string header =
        formatv("{{'descr': '<f4', 'fortran_order': False, 'shape': ({0},), }\n", elements);
    out << "\x93NUMPY\1" << '\0' << char(header.size()) << '\0' << header;
    for (size_t index = 0; index < elements; ++index) {
      auto value = float(2 * choices.fraction() - 1);
      out.write(reinterpret_cast<const char *>(&value), sizeof value);
    }
  });
}

std::string writeCampaign(Choices &choices, size_t findings) {
  std::string folder = scratchPath(formatv("campaign-{0}", findings).str());
  launchLockstep({"fuzz", "--lowering=arith-to-spirv", "--backend=interp", "--programs=100",
                  "--jobs=1", formatv("--seed={0}", choices.bits()), "--out", folder});
  History history = llvm::cantFail(readHistory(folder));
  auto originals = llvm::to_vector<0>(llvm::make_second_range(history.findings));
  for (size_t index = originals.size(); index < findings; ++index) {
    SavedFinding copy = choices.pick(originals);
    std::string text = llvm::cantFail(readFile(history.pathOfFile(copy.files.front())));
    copy.result.id += formatv("-{0}", index);
    copy.files = {copy.result.id + ".mlir"};
    llvm::cantFail(writeFile(history.pathOfFile(copy.files.front()), text));
    llvm::cantFail(writeFile(history.pathOfFile(copy.result.id + ".json"),
                             formatv("{0:2}\n", toJSON(copy)).str()));
  }
  return folder;
}

} // namespace lockstep::bench
