// Prints docs/supported-ops.md, from the reference's table, the generators and the lowerings'
// rules.
#include "backends/Context.h"
#include "fuzz/Sequence.h"
#include "lowerings/arith_to_spirv/ArithToSPIRV.h"
#include "lowerings/spirv_to_llvm/SPIRVToLLVM.h"
#include "lowerings/spirv_tosa/Conversions.h"
#include "lowerings/tosa_to_linalg/TosaToLinalg.h"
#include "reference/OpTable.h"
#include "reference/sparse/KernelBody.h"
#include "reference/tosa/SpirvGraph.h"

#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Dialect/SPIRV/Transforms/SPIRVConversion.h"
#include "llvm/ADT/StringExtras.h"

#include <set>

using namespace mlir;
using namespace lockstep;

namespace {

constexpr uint64_t programsPerLowering = 3000;

constexpr const char *introduction = R"(# Supported ops

`./dev docs` writes this page from the code, and a test fails when it is stale.

| Column | Meaning |
|---|---|
| Modelled | The reference runs the op, [within some limits](oracle.md#what-is-modelled). A function that holds any other op is `unsupported`. Declarations, such as `tosa.variable`, stand outside functions and are never run. |
| Generated for | The lowerings that have the op in their first {0} programs of seed 0 |
| Converted by | Lockstep's [lowerings](lowerings.md) that have a rule for the op. A rule may decline some types and attributes, or only say why the op cannot be converted. A terminator may go with its parent's rule. |

An op that is not listed is none of the three. [`sparse-vectorize`](sparse-vectorize.md) converts
loops and has no rules by op. [`tosa-to-spirv`](spirv-tosa.md) is listed for the operators that have
an instruction.
)";

struct Support {
  bool isModelled = false;
  std::set<std::string> generators;
  std::set<std::string> converters;

  auto operator<=>(const Support &) const = default;
};
using Ops = std::map<StringRef, Support>;

void addModelled(Ops &ops, MLIRContext *context) {
  for (OperationName name : context->getRegisteredOperations())
    if (OpTable::get().find(name) || OpTable::get().findOnSparse(name) ||
        tosaops::operatorOfInstruction(name.getStringRef()))
      ops[name.getStringRef()].isModelled = true;
}

void addGenerated(Ops &ops, MLIRContext *context) {
  for (const Preset &preset : presets()) {
    Sequence sequence = {.lowerings = {&preset}};
    for (uint64_t index = 0; index < programsPerLowering; ++index) {
      Program program = sequence.at(index, {}, context).program;
      program.function().getFunctionBody().walk([&](Operation *op) {
        Support &support = ops[op->getName().getStringRef()];
        support.generators.insert(preset.name.str());
        // The ops of a sparse kernel's body are read with the kernel, and have no entry of their
        // own.
        support.isModelled |= sparse::isCustom(op);
      });
    }
  }
}

/// Shows the pairs of ops that the passes between `tosa` and `spirv.Tosa` work from.
struct Counterparts : PassWrapper<Counterparts, spirv_tosa::CounterpartPass> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Counterparts)
  using CounterpartPass::spirvNames;
  void runOnOperation() override {}
};

void addConverted(Ops &ops, MLIRContext *context) {
  RewritePatternSet patterns(context);
  auto takePatterns = [&](const char *lowering) {
    for (const auto &pattern : patterns.getNativePatterns())
      ops[pattern->getRootKind()->getStringRef()].converters.insert(lowering);
    patterns.clear();
  };
  SPIRVTypeConverter toSpirv(spirv::getDefaultTargetEnv(context));
  lockstep::populateArithToSPIRVPatterns(toSpirv, patterns);
  takePatterns("arith-to-spirv");

  LLVMTypeConverter toLlvm(context);
  lockstep::populateSPIRVToLLVMConversionPatterns(toLlvm, patterns);
  lockstep::populateSPIRVToLLVMFunctionConversionPatterns(toLlvm, patterns);
  lockstep::populateSPIRVToLLVMModuleConversionPatterns(toLlvm, patterns);
  takePatterns("spirv-to-llvm");

  TypeConverter unchanged;
  populateTosaToLinalgPatterns(unchanged, patterns);
  takePatterns("tosa-to-linalg");

  Counterparts pass;
  std::ignore = pass.initialize(context);
  for (auto [operation, instruction] : pass.spirvNames) {
    ops[operation.getStringRef()].converters.insert("tosa-to-spirv");
    ops[instruction.getStringRef()].converters.insert("spirv-to-tosa");
  }
}

/// A table for each dialect, with a row for the ops that are supported alike.
void print(const Ops &ops, llvm::raw_ostream &out) {
  std::map<StringRef, std::map<Support, std::vector<std::string>, std::greater<>>> dialects;
  for (const auto &[name, support] : ops) {
    auto [dialect, op] = name.split('.');
    dialects[dialect][support].push_back("`" + op.str() + "`");
  }
  out << llvm::formatv(introduction, programsPerLowering);
  for (const auto &[dialect, rows] : dialects) {
    out << "\n## " << dialect << "\n\n"
        << "| Modelled | Generated for | Converted by | Ops |\n|---|---|---|---|\n";
    for (const auto &[support, names] : rows)
      out << llvm::formatv("| {0} | {1} | {2} | {3} |\n", support.isModelled ? "yes" : "no",
                           llvm::join(support.generators, ", "),
                           llvm::join(support.converters, ", "), llvm::join(names, " "));
  }
}

} // namespace

int main() {
  std::unique_ptr<MLIRContext> context = makeContext();
  context->loadAllAvailableDialects();
  Ops ops;
  addModelled(ops, context.get());
  addGenerated(ops, context.get());
  addConverted(ops, context.get());
  print(ops, llvm::outs());
}
