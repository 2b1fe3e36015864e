#include "fuzz/conform/Probes.h"

#include "reference/tosa/SpirvGraph.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"

using llvm::SmallVector;
using llvm::StringRef;

namespace lockstep::conform {
namespace {

using namespace tosaops;
using enum Kind;

const auto elementTypes = std::to_array<ElementType>({
    {Bool, {"i1", "i1"}},
    {I4, {"i4", ""}},
    {I8, {"i8", "i8"}},
    {I16, {"i16", "i16"}},
    {I32, {"i32", "i32"}},
    {I48, {"i48", "i64"}},
    {F8E4M3, {"f8E4M3FN", "f8E4M3FN"}},
    {F8E5M2, {"f8E5M2", "f8E5M2"}},
    {F16, {"f16", "f16"}},
    {BF16, {"bf16", "bf16"}},
    {F32, {"f32", "f32"}},
    {None, {"i64", ""}},
    {None, {"f64", "f64"}},
});

/// Where an operator leaves the rank open. One less and one more are then never a special case.
constexpr int64_t usualRank = 3;

using Elements = SmallVector<const ElementType *, 13>;

const ElementType *elementFor(Kind kind) {
  return llvm::find_if(elementTypes, [&](const ElementType &each) { return each.kind == kind; });
}

auto allTypesOf(Probe &probe) { return llvm::concat<ProbeType>(probe.operands, probe.results); }

class Prober {
public:
  Prober(const Operator &definition, Form form) : definition(definition), form(form) {
    for (const ElementType &each : elementTypes)
      if (!each.in(form).empty())
        elements.push_back(&each);
    auto main = llvm::find_if(definition.operands, [](auto &each) { return each.field; });
    ranks = main == definition.operands.end() ? Operand() : *main;
  }

  std::vector<Probe> list(bool triesAllTypes) {
    for (const Signature &each : definition.signatures)
      add(make(elementFor(each.input), elementFor(each.weight), elementFor(each.output),
               elementFor(each.accumulator), each.mode));
    const std::vector<Probe> legal = probes;
    if (triesAllTypes)
      addCombinations();
    for (const Probe &probe : legal) {
      if (triesAllTypes)
        addNeighbours(probe);
      addRescaleFlags(probe);
    }
    addRanks(legal.front());
    for (auto [index, operand] : llvm::enumerate(definition.operands))
      if (form == Form::Tosa && operand.isCompileTime && operand.fixed != Shape)
        probes.emplace_back(legal.front()).runTimeOperand = index;
    return std::move(probes);
  }

private:
  bool hasAccumulator() const {
    return definition.name == "avg_pool2d" || definition.name.contains("conv");
  }

  Probe make(const ElementType *input, const ElementType *weight, const ElementType *output,
             const ElementType *accumulator, StringRef mode) const {
    Probe probe = {&definition, form};
    probe.accumulator = hasAccumulator() ? accumulator : nullptr;
    probe.mode = mode;
    probe.scale32 = definition.name == "rescale" && weight->kind == I32;
    for (size_t index = 0; index < definition.operands.size() + definition.isVariadic; ++index) {
      const Operand &operand = definition.operand(index);
      probe.operands.push_back({operand.field == &Signature::input    ? input
                                : operand.field == &Signature::weight ? weight
                                : operand.field == &Signature::output ? output
                                : operand.fixed != Shape              ? elementFor(operand.fixed)
                                : form == Form::Spirv                 ? elementFor(I32)
                                                                      : nullptr});
    }
    probe.results.assign(definition.name == "variable" ? 1 : definition.results, {output});
    setRank(probe, std::clamp(usualRank, ranks.leastRank, ranks.greatestRank));
    return probe;
  }

  /// Gives `rank` to the main operand, and what follows from it to the others.
  void setRank(Probe &probe, int64_t rank) const {
    for (auto [index, type] : llvm::enumerate(probe.operands)) {
      const Operand &operand = definition.operand(index);
      bool follows =
          operand.leastRank != operand.greatestRank || operand.leastRank == ranks.leastRank;
      type.rank = follows && !operand.isCompileTime ? rank : operand.leastRank;
    }
    for (ProbeType &type : probe.results)
      type.rank =
          definition.name == "argmax" ? std::max<int64_t>(rank - 1, form == Form::Spirv) : rank;
  }

  const Signature *signatureOf(const Probe &probe) const {
    if (definition.name == "rescale") {
      bool isNarrow = llvm::is_contained({I8, I16}, probe.operands[0].element->kind) &&
                      llvm::is_contained({I8, I16}, probe.results[0].element->kind);
      if (probe.scale32 != (probe.operands[1].element->kind == I32) ||
          probe.isInputUnsigned + probe.isOutputUnsigned > int(isNarrow))
        return nullptr;
    }
    auto found = llvm::find_if(definition.signatures, [&](const Signature &each) {
      for (auto [index, type] : llvm::enumerate(probe.operands)) {
        Kind wanted = definition.operand(index).kindIn(each);
        if (type.element && type.element->kind != (wanted == Shape ? I32 : wanted))
          return false;
      }
      return llvm::all_of(probe.results,
                          [&](ProbeType type) { return type.element->kind == each.output; }) &&
             (!probe.accumulator || probe.accumulator->kind == each.accumulator) &&
             probe.mode == each.mode;
    });
    return found == definition.signatures.end() ? nullptr : &*found;
  }

  /// Unless it is there already, or the form cannot write it.
  void add(Probe probe, bool hasLegalRanks = true) {
    llvm::SmallString<48> key = probe.mode;
    key.push_back(char(probe.scale32 + 2 * probe.isInputUnsigned + 4 * probe.isOutputUnsigned));
    key.push_back(char(probe.accumulator ? probe.accumulator->kind : None));
    for (ProbeType type : allTypesOf(probe)) {
      if (type.rank < int64_t(form == Form::Spirv) ||
          (type.element && type.element->in(form).empty()))
        return;
      key.push_back(char(type.element ? type.element - elementTypes.data() : -1));
      key.push_back(char(type.rank));
    }
    if (!seen.insert(key).second)
      return;
    probe.signature = hasLegalRanks ? signatureOf(probe) : nullptr;
    probes.push_back(std::move(probe));
  }

  void addCombinations() {
    const Elements unused = {elements.front()};
    const Elements accumulators = {elementFor(I32), elementFor(I48), elementFor(F16),
                                   elementFor(F32)};
    llvm::SmallSetVector<StringRef, 3> modes;
    for (const Signature &each : definition.signatures)
      modes.insert(each.mode);
    for (const ElementType *input : elements)
      for (const ElementType *weight : definition.signatures[0].weight != None ? elements : unused)
        for (const ElementType *output : elements)
          for (const ElementType *accumulator : hasAccumulator() ? accumulators : unused)
            for (StringRef mode : modes)
              add(make(input, weight, output, accumulator, mode));
  }

  void addNeighbours(const Probe &legal) {
    Probe probe = legal;
    for (ProbeType &type : allTypesOf(probe)) {
      const ElementType *right = type.element;
      for (const ElementType *element : right ? elements : Elements()) {
        type.element = element;
        add(probe);
      }
      type.element = right;
    }
  }

  void addRescaleFlags(const Probe &legal) {
    Probe probe;
    if (definition.name != "rescale" || legal.mode != "SINGLE_ROUND")
      return;
    for (bool Probe::*flag : {&Probe::scale32, &Probe::isInputUnsigned, &Probe::isOutputUnsigned}) {
      probe = legal;
      probe.*flag = !(probe.*flag);
      add(probe);
    }
    probe.isInputUnsigned = true;
    add(probe);
  }

  void addRanks(Probe legal) {
    legal.variesRank = true;
    for (int64_t rank :
         {ranks.leastRank - 1, ranks.leastRank, ranks.greatestRank, ranks.greatestRank + 1}) {
      Probe probe = legal;
      setRank(probe, rank);
      add(probe, rank >= ranks.leastRank && rank <= ranks.greatestRank);
    }
    if (legal.operands.size() + legal.results.size() == 1)
      return;
    for (ProbeType &type : allTypesOf(legal)) {
      bool isFree = definition.name == "reshape" && &type != &legal.operands[1];
      int64_t right = type.rank;
      for (int64_t rank : {right - 1, right + 1}) {
        type.rank = rank;
        if (type.element)
          add(legal, isFree);
      }
      type.rank = right;
    }
  }

  const Operator &definition;
  Form form;
  Elements elements;
  /// The limits of the main operand.
  Operand ranks;
  std::vector<Probe> probes;
  llvm::StringSet<> seen;
};

} // namespace

std::vector<const Operator *> operatorsOf(Form form) {
  std::vector<const Operator *> all;
  // Each op that takes a shape has its `const_shape`.
  for (const Operator &each : operators())
    if (!opNameOf(each, form).empty() && each.name != "const_shape")
      all.push_back(&each);
  return all;
}

std::string opNameOf(const Operator &definition, Form form) {
  return form == Form::Tosa ? ("tosa." + definition.name).str() : instructionOf(definition);
}

std::vector<Probe> probesOf(const Operator &definition, Form form) {
  return Prober(definition, form).list(/*triesAllTypes=*/true);
}

std::vector<Probe> legalProbesOf(const Operator &definition, Form form) {
  std::vector<Probe> probes = Prober(definition, form).list(/*triesAllTypes=*/false);
  llvm::erase_if(probes, [](const Probe &probe) { return !probe.signature; });
  return probes;
}

} // namespace lockstep::conform
