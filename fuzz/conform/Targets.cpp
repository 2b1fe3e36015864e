#include "fuzz/conform/Targets.h"

#include "llvm/ADT/StringExtras.h"

namespace lockstep::conform {
namespace {

using namespace tosaops;

constexpr unsigned profiles = ProInt | ProFp;
/// Each profile with the extensions that go only with it.
constexpr unsigned integerSide = ProInt | ExtInt16 | ExtInt4 | ExtDoubleRound | ExtInexactRound;
constexpr unsigned floatSide = ProFp | ExtBf16 | ExtFp8E4M3 | ExtFp8E5M2 | ExtFft;

std::string listOf(unsigned features, const char *separator = ",") {
  return llvm::join(namesOf(features), separator);
}

} // namespace

Edges edgesOf(const Probe &probe) {
  unsigned extensions = probe.signature->extensions | (probe.runTimeOperand ? ExtDynamic : 0U);
  Edges edges;
  for (unsigned side : {integerSide, floatSide}) {
    if (probe.signature->profiles & side)
      edges.allowing.push_back((side & profiles) | extensions);
    if (probe.signature->profiles == (side & profiles))
      edges.forbidding.push_back(fullTarget & ~side);
  }
  for (unsigned bit = 1; bit <= extensions; bit <<= 1)
    if (extensions & bit)
      edges.forbidding.push_back(fullTarget & ~bit);
  return edges;
}

std::string describeTarget(unsigned target) {
  unsigned missing = fullTarget & ~target;
  if (missing == integerSide || missing == floatSide)
    return listOf(target & profiles) + " with all its extensions";
  return missing == 0                    ? "all"
         : llvm::has_single_bit(missing) ? "all but " + listOf(missing)
                                         : listOf(target, " + ");
}

std::array<std::string, 2> validationsFor(unsigned target) {
  auto options = [&](const std::string &plural) {
    return "level=8k profile" + plural + "=" + listOf(target & profiles) +
           (target & ~profiles ? " extension" + plural + "=" + listOf(target & ~profiles) : "");
  };
  return {"builtin.module(tosa-attach-target{specification_version=1.0 " + options("s") +
              "},tosa-validate{strict-op-spec-alignment})",
          "builtin.module(tosa-validate{strict-op-spec-alignment " + options("") + "})"};
}

} // namespace lockstep::conform
