#include "fuzz/libfuzzer/Tracer.h"

#include "backends/Context.h"
#include "backends/Rewrites.h"
#include "reference/Values.h"

#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;

// The linker marks the bounds of the counters that -fsanitize=fuzzer-no-link adds, if there are
// any.
extern "C" [[gnu::weak]] uint8_t firstEdge[] asm("__start___sancov_cntrs");
extern "C" [[gnu::weak]] uint8_t pastLastEdge[] asm("__stop___sancov_cntrs");

namespace lockstep {
namespace {

/// A context keeps every type and constant that it has seen.
constexpr uint64_t programsPerContext = 20000;

uint64_t nameOf(Operation *op) { return llvm::xxh3_64bits(op->getName().getStringRef()); }

} // namespace

Tracer::Tracer(const Toolchain &toolchain, Sequence sequence)
    : toolchain(toolchain), sequence(std::move(sequence)) {}

uint64_t Tracer::hashOf(Attribute attribute) {
  auto [known, isNew] = attributeHashes.try_emplace(attribute);
  if (isNew)
    known->second = llvm::xxh3_64bits(toText(attribute));
  return known->second;
}

void Tracer::addSource(Operation *op, const Target &target) {
  Features own = target.featuresOf(op);
  kinds[placeOf(op->getLoc()).line] = own.kind;
  add(own.opOnTypes, 0);
  // Folders act on constant operands.
  for (OpOperand &operand : op->getOpOperands())
    if (matchPattern(operand.get(), m_Constant()))
      add(own.kind, 1 + operand.getOperandNumber());
  for (NamedAttribute named : op->getAttrDictionary()) {
    uint64_t attribute = own.op + hashOf(named.getName());
    // Numbers and lists of them have too many values to count each with every type.
    if (auto list = dyn_cast<DenseI64ArrayAttr>(named.getValue()))
      for (auto [index, value] : llvm::enumerate(list.asArrayRef().take_front(4)))
        add(attribute + index, std::clamp<int64_t>(value, -1, 3));
    else if (auto integer = dyn_cast<IntegerAttr>(named.getValue()))
      add(attribute, integer.getValue().getLimitedValue(16));
    else if (!isa<FloatAttr, ElementsAttr, ArrayAttr, DenseArrayAttr, SymbolRefAttr>(
                 named.getValue()))
      add(attribute + own.types[0], hashOf(named.getValue()));
  }
}

void Tracer::compile(const Sequence::Item &item, const Target &target) {
  RewriteWatch watch(context.get(), [&](StringRef pattern, Operation *op, auto attempt) {
    add(llvm::xxh3_64bits(pattern), nameOf(op));
    attempt();
  });
  std::fill(firstEdge, pastLastEdge, 0);
  std::variant<Program, CompileFailure> result = lowerer->compile(item.program, item.pipeline);
  for (const uint8_t *edge = firstEdge; edge != pastLastEdge; ++edge)
    if (*edge)
      add(0, edge - firstEdge);
  // Most branches within a pattern show in the ops that it makes.
  if (const auto *lowered = std::get_if<Program>(&result))
    lowered->module.get().walk([&](Operation *op) {
      Feature type =
          op->getNumResults() ? target.featureOf(getElementTypeOrSelf(op->getResult(0))) : 0;
      add(nameOf(op), kinds.lookup(placeOf(op->getLoc()).line));
      add(nameOf(op) + 1, type);
    });
}

Tracer::Trace Tracer::trace(StringRef script, const FeatureSet &avoided) {
  if (programs++ % programsPerContext == 0) {
    ownJudge.reset();
    lowerer.reset();
    attributeHashes.clear();
    context = makeContext();
    lowerer.emplace(makeCompiler(context.get(), toolchain));
  }
  sequence.scripts[0] = script;
  Sequence::Item item = sequence.at(0, avoided, context.get());
  Target target(*item.program.module);
  kinds.clear();
  item.program.module->walk([&](Operation *op) {
    if (isComputation(op))
      addSource(op, target);
  });
  if (toolchain.opt.empty())
    compile(item, target);
  llvm::sort(features);
  features.erase(llvm::unique(features), features.end());
  return {std::move(item), std::exchange(features, {})};
}

} // namespace lockstep
