#include "reference/OpTable.h"

namespace lockstep {

const OpTable &OpTable::get() {
  static const OpTable table = [] {
    OpTable all;
    for (auto define :
         {defineArith,        defineMath,          defineControlFlow,   defineStructuredControlFlow,
          defineBuiltin,      defineSpirvCore,     defineSpirvExtended, defineSpirvLinearAlgebra,
          defineSpirvMemory,  defineSpirvPacking,  defineLlvmCore,      defineLlvmIntrinsics,
          defineLlvmMemory,   defineTosa,          defineLinalg,        defineTensor,
          defineMemRef,       defineMlProgram,     defineAffine,        defineIndex,
          defineSparseTensor, defineSparseStorage, defineVector,        defineLlvmVectors})
      define(all);
    return all;
  }();
  return table;
}

const OpTable::Entry *OpTable::find(mlir::OperationName name) const {
  auto entry = entries.find(name.getStringRef());
  if (entry != entries.end())
    return &entry->second;
  for (const auto &[interface, shared] : interfaces)
    if (name.hasInterface(interface))
      return &shared;
  return nullptr;
}

const OpTable::Entry *OpTable::findOnSparse(mlir::OperationName name) const {
  if (llvm::is_contained({"sparse_tensor", "linalg", "func", "scf", "cf"},
                         name.getDialectNamespace()))
    return find(name);
  auto entry = sparseEntries.find(name.getStringRef());
  return entry == sparseEntries.end() ? nullptr : &entry->second;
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

void OpTable::defineOnSparse(std::initializer_list<Definition> definitions) {
  for (const auto &[name, semantics] : definitions)
    sparseEntries[name] = {semantics, nullptr};
}

void OpTable::defineInterface(mlir::TypeID interface, Semantics semantics) {
  interfaces.emplace_back(interface, Entry{std::move(semantics), nullptr});
}

} // namespace lockstep
