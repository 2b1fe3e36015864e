#include "reference/OpTable.h"

namespace lockstep {

const OpTable &OpTable::get() {
  static const OpTable table = [] {
    OpTable all;
    for (auto define :
         {defineArith, defineMath, defineControlFlow, defineStructuredControlFlow, defineBuiltin,
          defineSpirvCore, defineSpirvExtended, defineSpirvLinearAlgebra, defineSpirvMemory,
          defineSpirvPacking, defineLlvmCore, defineLlvmIntrinsics, defineLlvmMemory})
      define(all);
    return all;
  }();
  return table;
}

const OpTable::Entry *OpTable::find(mlir::OperationName name) const {
  auto entry = entries.find(name.getStringRef());
  return entry == entries.end() ? nullptr : &entry->second;
}

std::vector<llvm::StringRef> OpTable::names() const {
  std::vector<llvm::StringRef> all(entries.keys().begin(), entries.keys().end());
  llvm::sort(all);
  return all;
}

void OpTable::define(llvm::StringRef prefix, RulesReader readRules,
                     std::initializer_list<Definition> definitions) {
  for (const auto &[name, semantics] : definitions)
    entries[(prefix + name).str()] = {semantics, readRules};
}

} // namespace lockstep
