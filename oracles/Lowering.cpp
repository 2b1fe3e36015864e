#include "oracles/Lowering.h"

#include "backends/Pipeline.h"
#include "oracles/Boundary.h"
#include "oracles/SparseBoundary.h"
#include "reference/sparse/Format.h"
#include "reference/tosa/SpirvGraph.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"

using namespace mlir;

namespace lockstep {
namespace {

bool isKernelTarget(Operation *function) {
  spirv::TargetEnvAttr target = spirv::lookupTargetEnv(function);
  return target && llvm::is_contained(target.getCapabilities(), spirv::Capability::Kernel);
}

void removeHints(FunctionOpInterface function) {
  if (!function.getArgAttrsAttr())
    return;
  SmallVector<DictionaryAttr> kept;
  for (auto attributes : function.getArgAttrsAttr().getAsRange<DictionaryAttr>())
    kept.push_back(DictionaryAttr::getWithSorted(
        function.getContext(), llvm::filter_to_vector(attributes, [](NamedAttribute attribute) {
          return !attribute.getName().strref().starts_with("lockstep.");
        })));
  function.setAllArgAttrs(kept);
}

/// A conversion to SPIR-V or LLVM may also decline an op by leaving it as it is.
std::optional<CompileFailure> findUnconverted(const Program &lowered, const Census &before,
                                              const Census &after, StringRef pipeline) {
  for (StringRef dialect : after.dialects) {
    if (!before.has(dialect) || dialect == "builtin" || dialect == "func")
      continue;
    for (const char *target : {"-to-spirv", "-to-llvm"}) {
      std::string pass = ("convert-" + dialect + target).str();
      std::optional<CompileFailure> failure;
      if (pipeline.contains(pass))
        lowered.module.get()->walk<WalkOrder::PreOrder>([&](Operation *op) {
          if (!failure && op->getName().getDialectNamespace() == dialect && isComputation(op))
            failure = {.message =
                           "'" + op->getName().getStringRef().str() + "' is left unconverted",
                       .pass = pass,
                       .location = op->getLoc()};
        });
      if (failure)
        return failure;
    }
  }
  return std::nullopt;
}

/// The sparsifier declines a kernel by leaving it as it is.
std::optional<CompileFailure> findUnsparsified(const Program &lowered) {
  std::optional<CompileFailure> failure;
  lowered.module.get()->walk([&](Operation *op) {
    if (op->getName().getStringRef() == "linalg.generic" &&
        sparse::hasSparse(op->getOperandTypes()))
      failure = {.message = "the sparsifier leaves this kernel as it is",
                 .pass = "sparsification",
                 .location = op->getLoc()};
  });
  return failure;
}

/// A function that squares an `index`, inside the same modules as `source`.
Program indexProbe(const Program &source) {
  Program probe = source.clone();
  FunctionOpInterface old = probe.function();
  Block *scope = old->getBlock();
  OpBuilder builder(old.getContext());
  builder.getContext()->loadDialect<arith::ArithDialect, func::FuncDialect>();
  Location location = builder.getUnknownLoc();
  scope->clear();
  builder.setInsertionPointToEnd(scope);
  Type index = builder.getIndexType();
  auto function =
      func::FuncOp::create(builder, location, probe.name, builder.getFunctionType(index, index));
  builder.setInsertionPointToEnd(function.addEntryBlock());
  Value square =
      arith::MulIOp::create(builder, location, function.getArgument(0), function.getArgument(0));
  func::ReturnOp::create(builder, location, square);
  return probe;
}

} // namespace

llvm::Expected<Expectation> expect(const Program &written, const Lowered &lowered,
                                   const InputFactory &inputs) {
  auto source = inputs(written.function(), Layout(lowered.environment.indexWidth));
  if (!source)
    return source.takeError();
  auto expectation = expect((lowered.wrapped ? *lowered.wrapped : written).function(),
                            written.function(), lowered.environment, **source);
  if (expectation)
    expectation->signature.indexWidth = lowered.sourceHasIndex ? lowered.environment.indexWidth : 0;
  return expectation;
}

Program withoutHints(const Program &source) {
  Program copy = source.clone();
  removeHints(copy.function());
  return copy;
}

std::variant<Program, CompileFailure> Lowerer::compile(const Program &source, StringRef pipeline) {
  Program result = withoutHints(source);
  if (std::optional<CompileFailure> failure = tool->compile(result.module, pipeline))
    return *failure;
  if (!result.function())
    return CompileFailure{.message = "the pipeline leaves no function of this name"};
  return result;
}

void Lowerer::prefetch(ArrayRef<Job> jobs) {
  if (!tool->prefersBatches())
    return;
  std::vector<Program> copies;
  std::vector<Compiler::Request> requests;
  auto add = [&](Program copy, StringRef pipeline) {
    removeHints(copy.function());
    requests.push_back({*copies.emplace_back(std::move(copy)).module, pipeline.str()});
  };
  auto addWrapped = [&](const Program &source, StringRef pipeline) {
    if (Program wrapped = source.clone(); wrapInWords(wrapped.function()))
      add(std::move(wrapped), pipeline);
  };
  // For a few programs, compiling what may not be needed costs less than a second launch.
  constexpr size_t few = 8;
  for (auto [source, pipeline] : jobs) {
    if (hasSparseBoundary(source->function())) {
      Program wrapped = withoutHints(*source);
      if (!llvm::errorToBool(wrapSparse(wrapped.function(), chooseShapes(source->function()),
                                        runs(pipeline, "sparse-tensor-conversion"))))
        add(std::move(wrapped), pipeline);
      continue;
    }
    add(source->clone(), pipeline);
    if (Census(*source->module).hasIndex &&
        !indexWidths[pipeline].contains(spirv::lookupTargetEnv(source->function())))
      add(indexProbe(*source), pipeline);
    if (jobs.size() <= few)
      addWrapped(*source, pipeline);
  }
  tool->prefetch(std::exchange(requests, {}));
  for (auto [source, pipeline] : jobs.drop_front(jobs.size() <= few ? jobs.size() : 0)) {
    if (hasSparseBoundary(source->function()))
      continue;
    std::variant<Program, CompileFailure> result = compile(*source, pipeline);
    if (auto *lowered = std::get_if<Program>(&result))
      if (changesWidths(
              source->function(), lowered->function(),
              Layout(Census(*source->module).hasIndex ? indexWidthOf(*source, pipeline) : 64)))
        addWrapped(*source, pipeline);
  }
  tool->prefetch(requests);
}

void Lowerer::prefetchPrefixes(ArrayRef<Job> jobs) {
  if (!tool->prefersBatches())
    return;
  std::vector<Program> copies;
  std::vector<Compiler::Request> requests;
  for (auto [source, pipeline] : jobs) {
    ModuleOp copy = *copies.emplace_back(withoutHints(*source)).module;
    std::vector<Stage> stages = expandStages(llvm::cantFail(parseStages(pipeline)));
    for (size_t count = 1; count <= stages.size(); ++count)
      requests.push_back({copy, toPipeline(ArrayRef(stages).take_front(count))});
  }
  tool->prefetch(requests);
}

/// `index` has the width that the pipeline gives it, or else the host's.
unsigned Lowerer::indexWidthOf(const Program &source, StringRef pipeline) {
  auto [known, isNew] =
      indexWidths[pipeline].try_emplace(spirv::lookupTargetEnv(source.function()), 64);
  if (!isNew)
    return known->second;
  std::variant<Program, CompileFailure> probe = compile(indexProbe(source), pipeline);
  if (auto *lowered = std::get_if<Program>(&probe))
    lowered->function().walk([&](Operation *op) {
      if (op->getNumResults() == 1 && op->getResult(0).getType().isInteger())
        known->second = op->getResult(0).getType().getIntOrFloatBitWidth();
    });
  return known->second;
}

bool Lowerer::runs(StringRef pipeline, StringRef pass) {
  auto [known, isNew] = passes.try_emplace(pipeline);
  if (isNew)
    for (const Stage &stage : expandStages(llvm::cantFail(parseStages(pipeline))))
      known->second.insert(stage.pass);
  return known->second.contains(pass);
}

std::variant<Lowered, CompileFailure>
Lowerer::lowerSparse(const Program &source, const Census &census, StringRef pipeline) {
  bool usesLibrary = runs(pipeline, "sparse-tensor-conversion");
  if (llvm::Error error = usesLibrary ? checkRuntimeTypes(*source.module) : llvm::Error::success())
    return CompileFailure{.message = llvm::toString(std::move(error))};
  Lowered lowered = {.sourceHasIndex = census.hasIndex};
  if (hasSparseBoundary(source.function())) {
    FunctionOpInterface function = lowered.wrapped.emplace(withoutHints(source)).function();
    if (llvm::Error error = wrapSparse(function, chooseShapes(source.function()), usesLibrary))
      return CompileFailure{.message = llvm::toString(std::move(error))};
  }
  std::variant<Program, CompileFailure> result =
      compile(lowered.wrapped ? *lowered.wrapped : source, pipeline);
  if (auto *failure = std::get_if<CompileFailure>(&result)) {
    // A fault that needs the wrapper is no fault of this function's code.
    if (failure->kind == CompileFailure::InvalidIR && lowered.wrapped &&
        std::holds_alternative<Program>(compile(source, pipeline)))
      return CompileFailure{
          .message = "the pipeline breaks the code that assembles the sparse arguments: " +
                     failure->message};
    return *failure;
  }
  lowered.program = std::get<Program>(std::move(result));
  if (runs(pipeline, "sparsification"))
    if (std::optional<CompileFailure> failure = findUnsparsified(lowered.program))
      return *failure;
  return lowered;
}

std::variant<Lowered, CompileFailure> Lowerer::lower(const Program &source, const Census &census,
                                                     StringRef pipeline) {
  if (census.hasSparseTensors)
    return lowerSparse(source, census, pipeline);
  std::variant<Program, CompileFailure> result = compile(source, pipeline);
  if (auto *failure = std::get_if<CompileFailure>(&result))
    return *failure;
  Lowered lowered = {.program = std::get<Program>(std::move(result)),
                     .sourceHasIndex = census.hasIndex};
  if (census.hasIndex)
    lowered.environment.indexWidth = indexWidthOf(source, pipeline);

  if (changesWidths(source.function(), lowered.program.function(),
                    Layout(lowered.environment.indexWidth))) {
    if (Program wrapped = source.clone(); wrapInWords(wrapped.function())) {
      result = compile(wrapped, pipeline);
      if (auto *failure = std::get_if<CompileFailure>(&result))
        return *failure;
      lowered.program = std::get<Program>(std::move(result));
      lowered.wrapped = std::move(wrapped);
    }
  }
  Census after(*lowered.program.module);
  if (std::optional<CompileFailure> failure =
          findUnconverted(lowered.program, census, after, pipeline))
    return *failure;
  lowered.isVulkanCode = after.has("spirv") && !census.has("spirv") &&
                         !isGraph(lowered.program.function()) && !isKernelTarget(source.function());
  if (lowered.isVulkanCode)
    lowered.environment.precision = Precision::Shader;
  return lowered;
}

} // namespace lockstep
