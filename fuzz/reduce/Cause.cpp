// A root cause is one symptom of one pattern template. Each op has its own, but for mirror images.
// Where the fault needs an unusual type, every op of the template shares it; and how a type is
// emulated is a convention that all patterns share.
#include "fuzz/reduce/Cause.h"

#include "backends/Inspect.h"
#include "fuzz/KernelTraits.h"
#include "fuzz/Steering.h"
#include "fuzz/reduce/Step.h"
#include "oracles/Execution.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/xxhash.h"

#include <set>

using namespace mlir;

namespace lockstep {
namespace {

/// One name for minimum and maximum.
std::string stemOf(Operation *op) {
  return llvm::join(llvm::split(op->getName().getStringRef(), "min"), "max");
}

/// The op's stem; for a kernel, also the stems of the ops in it that are not additions.
std::string signatureOf(Operation *op) {
  std::set<std::string> inner;
  op->walk([&](Operation *each) {
    if (each != op && isInKernel(each) && !each->getName().getStringRef().starts_with("arith.add"))
      inner.insert("-" + stemOf(each));
  });
  return stemOf(op) + llvm::join(inner, "");
}

/// The kinds of types that `op` could not do without; empty if all are usual. Only with `emulates`
/// does it matter which types the target lacks.
std::string needsOf(Operation *op, const Target &target, bool emulates) {
  SmallVector<Type> types(op->getOperandTypes());
  llvm::append_range(types, op->getResultTypes());
  std::set<std::string> needs;
  for (Type type : types) {
    Type element = getElementTypeOrSelf(type);
    if (emulates && target.lacks(element))
      needs.insert(isa<FloatType>(element) ? "emulated-float" : "emulated-integer");
    else if (element.isSignedInteger() || element.isUnsignedInteger())
      needs.insert("signedness");
    else if (element.isIndex() && op->getNumRegions() == 0 && !isa<TensorType>(type))
      needs.insert("index");
  }
  if (target.variantOf(op) == "i1")
    return "i1";
  if (needs.size() > 1)
    needs.erase("index");
  return llvm::join(needs, "-");
}

/// How an op reads an emulated integer: whether it needs the bits above it to be zero or the sign,
/// or to tell it about an overflow.
StringRef readingOf(Operation *op, StringRef needs) {
  if (needs != "emulated-integer")
    return "";
  return op->getNumResults() > 1                       ? "-extended"
         : op->getName().getStringRef().contains("ui") ? "-unsigned"
                                                       : "";
}

/// What a pass said as it stopped itself, without the particulars; empty if it was no such stop.
std::string lastWordsOf(const Outcome &outcome) {
  auto [signal, words] = StringRef(outcome.message).split(" (");
  size_t assertion = std::min(words.find("Assertion "), words.find("UNREACHABLE"));
  // Other aborts, and those of the allocator, come of a stray size or a damaged heap.
  bool isDeliberate = signal.starts_with("Trace/breakpoint") ||
                      (assertion != StringRef::npos && !words.contains("malloc"));
  if (outcome.verdict != Verdict::Crash || outcome.pass.empty() || !isDeliberate)
    return "";
  return assertion == StringRef::npos ? gistOf(words) : words.drop_front(assertion).str();
}

} // namespace

std::string signOf(const Outcome &outcome) {
  return outcome.verdict == Verdict::InvalidIR ? gistOf(outcome.message)
         : outcome.isUndefined                 ? "undefined"
                                               : outcome.crashSite + lastWordsOf(outcome);
}

Operation *rootOf(const Program &program, const Outcome &outcome) {
  Operation *root = opAt(program, outcome.place);
  if (!root || (!isComputation(root) && !isa<FunctionOpInterface>(root))) {
    Operation *last = nullptr;
    program.function().walk([&](Operation *op) { last = isComputation(op) ? op : last; });
    root = last ? last : root ? root : program.function().getOperation();
  }
  return root->getParentOp() && isInKernel(root) ? root->getParentOp() : root;
}

std::string gistOf(StringRef message) {
  constexpr size_t length = 6;
  SmallVector<std::string> words(1);
  bool isQuoted = false;
  for (char each : message) {
    isQuoted ^= each == '\'' && (isQuoted || words.back().empty());
    if (!isQuoted && llvm::isAlpha(each))
      words.back() += each;
    else if (!words.back().empty())
      words.emplace_back();
  }
  std::string gist = llvm::join(ArrayRef(words).take_front(length), " ");
  // A type that a pass fails to refuse breaks the same constraint of many ops.
  bool isAboutOneOp = message.starts_with("'") && !StringRef(gist).contains(" must be");
  return isAboutOneOp ? message.split(' ').first.str() + " " + gist : gist;
}

StringRef familyOf(StringRef pattern) {
  StringRef family = pattern.take_front(pattern.find_first_of("< "));
  return family.substr(family.rfind(':') + 1);
}

/// A pass that reads stray memory crashes in one place or another, or takes an address for a size.
bool readsStrayMemory(const Outcome &outcome) {
  static const llvm::Regex address("[0-9]{13}");
  auto isOutgrown = [](const auto &observation) { return observation.value == outgrowsMemory; };
  return (outcome.verdict == Verdict::Crash && lastWordsOf(outcome).empty()) ||
         (outcome.counterexample &&
          llvm::any_of(outcome.counterexample->observations, isOutgrown)) ||
         (outcome.verdict == Verdict::InvalidIR && address.match(outcome.message));
}

std::string symptomOf(const Outcome &outcome) {
  return llvm::join_items(" ", nameOf(outcome.verdict),
                          outcome.pass.empty() ? outcome.backend : outcome.pass, signOf(outcome));
}

std::string causeOf(StringRef lowering, const Program &program, const Outcome &outcome) {
  Operation *root = rootOf(program, outcome);
  // Reduction leaves a kernel some traits by chance, so only the most unusual one counts.
  std::optional<KernelTraits> traits = traitsOf(root);
  Target target(*program.module, /*isForSpirv=*/StringRef(outcome.pass).ends_with("-to-spirv") &&
                                     !isa<TensorType>(subjectOf(root)));
  bool emulates = outcome.pass.empty() ? outcome.backend == backendNames[Vulkan]
                                       : StringRef(outcome.pass).contains("spirv");
  // Where an emulated value is widened, the fault shows in an op on usual types.
  if (!traits && outcome.verdict == Verdict::WrongCode && needsOf(root, target, emulates).empty())
    program.function().walk([&](Operation *op) {
      if (isComputation(op) && StringRef(needsOf(op, target, emulates)).starts_with("emulated"))
        root = op;
    });
  std::string needs = traits ? namesOf(*traits & -*traits) : needsOf(root, target, emulates);
  // SPIR-V patterns come in pairs, for shaders and for kernels.
  std::string family = llvm::join(llvm::split(familyOf(outcome.pattern), "CL"), "GL");
  Verdict verdict = outcome.verdict;
  std::string key = symptomOf(outcome);
  std::string subject;
  if (!traits && !outcome.pass.empty() && readsStrayMemory(outcome)) {
    verdict = Verdict::Crash;
    subject = StringRef(needs).starts_with("emulated") ? needs : stemOf(root);
    key = outcome.pass;
  } else if (verdict == Verdict::InvalidIR ||
             (verdict == Verdict::Crash && (traits || !signOf(outcome).empty()))) {
    // A verifier's message, or the place or the last words of a crash, says all that there is to
    // say. Many kinds of kernel fold to the same one before they crash, so their traits do not tell
    // crashes apart.
    subject = outcome.pass.empty() ? outcome.backend : outcome.pass;
  } else if (family == "folder" && needs.empty()) {
    // Any pass may fold.
    subject = StringRef(outcome.pattern).rsplit(' ').second;
    key = family;
  } else if (outcome.isIndirect && !traits) {
    // Many source ops lead to what such a pass gets wrong.
    subject = family.empty() ? outcome.pass : family;
    key = outcome.pass;
  } else if (StringRef(needs).starts_with("emulated") && !outcome.pass.empty()) {
    subject = needs + readingOf(root, needs).str();
  } else {
    bool spansOps = !needs.empty() || (outcome.isUndefined && family != "folder");
    subject = traits && *traits             ? "kernel"
              : spansOps && !family.empty() ? familyOf(outcome.pattern).str()
                                            : signatureOf(root);
    subject += needs.empty() ? "" : "-" + needs;
    // One wrong op gives poison with some flags, and wrong values with others.
    key = family.empty() ? outcome.pass + outcome.backend : key + family;
  }
  std::string id = llvm::formatv("{0}-{1}-{2}-{3:x-4}", lowering, nameOf(verdict), subject,
                                 uint16_t(llvm::xxh3_64bits(key)));
  for (char &each : id)
    each = llvm::isAlnum(each) || each == '.' || each == '_' ? each : '-';
  return id;
}

} // namespace lockstep
