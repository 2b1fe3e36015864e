// Finishes programs to SPIR-V, validates them and runs them on a device.
#include "backends/Context.h"
#include "backends/CpuTime.h"
#include "backends/Finishing.h"
#include "backends/vulkan/Flatten.h"
#include "backends/vulkan/Shader.h"
#include "reference/Values.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVDialect.h"
#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"
#include "mlir/Dialect/SPIRV/Transforms/SPIRVConversion.h"

#include <spirv-tools/libspirv.hpp>

using namespace mlir;

namespace lockstep {
namespace {

/// Programs share a shader up to this many ops, which saves SwiftShader's fixed cost for each.
/// Drivers that optimize harder lose more on a large shader than they save.
size_t maxSharedOpsOn(const DeviceFeatures &features) {
  return StringRef(features.name).contains("SwiftShader") ? 3000 : 1;
}

class VulkanExecutable final : public Executable {
public:
  VulkanExecutable(Device &device, Signature signature, BufferPlan plan, Kernel kernel)
      : device(device), signature(std::move(signature)), plan(std::move(plan)),
        kernel(std::move(kernel)) {}

  llvm::Expected<Rows> run(const Rows &inputs) override {
    return runKernel(device, shader, position, signature, plan, inputs);
  }

  Device &device;
  Signature signature;
  BufferPlan plan;
  Kernel kernel;
  /// A valid shader with this kernel alone, if one was built.
  Binary alone;
  size_t shader = 0;
  uint32_t position = 0;
};

bool isFinished(const Census &census) {
  return census.hasOnly({"builtin", "func", "spirv"}) && !(census.hasCalls && census.has("func")) &&
         (census.has("spirv") || !census.hasTensors);
}

/// What runs before `flatten`.
std::vector<Stage> earlyStages(const Census &census) {
  if (census.has("tosa"))
    return {{.pass = "lockstep-tosa-to-linalg"}};
  if (census.hasSparseTensors && census.has("affine"))
    return {{.pass = "lower-affine"}};
  return {};
}

/// What runs after `flatten`.
std::vector<Stage> lateStages(const Census &census) {
  std::vector<Stage> stages = {{.pass = "lockstep-arith-to-spirv"}};
  if (census.has("ub"))
    stages.push_back({.pass = "convert-ub-to-spirv"});
  stages.push_back({.pass = "reconcile-unrealized-casts"});
  return stages;
}

class VulkanBackend final : public Backend {
public:
  VulkanBackend(MLIRContext *context, std::unique_ptr<Device> opened)
      : finisher(makeLinkedCompiler(context)), device(std::move(opened)) {
    context->loadDialect<spirv::SPIRVDialect>();
    target = targetOf(device->features(), context);
    legality = SPIRVConversionTarget::get(target);
    validator.SetMessageConsumer([this](spv_message_level_t, const char *, const spv_position_t &,
                                        const char *message) { complaint = message; });
  }

  std::string finishingPipeline(ModuleOp module, const Signature &) override {
    Census census(module);
    // No pass stands for `flatten`, without which tensors get no further.
    return toPipeline(census.hasTensors ? earlyStages(census) : lateStages(census));
  }

  Prepared prepare(ModuleOp module, const Signature &signature) override {
    Census census(module);
    if (std::string reason = whyNot(module, census, signature); !reason.empty())
      return CompileFailure{.message = reason};
    OwningOpRef<ModuleOp> copy = module.clone();
    BufferPlan plan;
    if (!isFinished(census)) {
      if (auto failure = finish(copy, census, signature, plan)) {
        failure->kind = CompileFailure::Declined;
        return *failure;
      }
    }
    FunctionOpInterface function = findFunction(*copy, signature.function);
    absorbBoundaryCasts(function);
    if (std::string reason = findMissing(function, /*isFinal=*/true); !reason.empty())
      return CompileFailure{.message = reason};
    return assemble(function, signature, std::move(plan),
                    isFinished(census) ? CompileFailure::InvalidIR : CompileFailure::Declined);
  }

  llvm::Error link(ArrayRef<Executable *> executables) override {
    isFirstOfBatch = true;
    std::vector<SmallVector<const Kernel *>> groups;
    size_t maxSharedOps = maxSharedOpsOn(device->features());
    size_t room = 0;
    for (Executable *each : executables) {
      auto *executable = static_cast<VulkanExecutable *>(each);
      const Kernel &kernel = executable->kernel;
      size_t size = kernel.hasInterface ? maxSharedOps : std::min(kernel.ops, maxSharedOps);
      if (size > room) {
        groups.emplace_back();
        room = maxSharedOps;
      }
      room -= size;
      executable->shader = groups.size() - 1;
      executable->position = groups.back().size();
      groups.back().push_back(&kernel);
    }
    if (const Binary &alone = static_cast<VulkanExecutable *>(executables.front())->alone;
        executables.size() == 1 && !alone.empty())
      return loadShaders(*device, alone);
    std::vector<Binary> shaders;
    for (ArrayRef<const Kernel *> group : groups)
      if (auto failure = buildValidShader(group, shaders.emplace_back()))
        return llvm::createStringError(failure->message);
    return loadShaders(*device, shaders);
  }

  std::optional<Environment> widen(const Environment &host) const override {
    return Environment{.indexWidth = host.indexWidth,
                       .precision = Precision::Device,
                       .isVulkanCode = true,
                       .preservedWidths = device->features().preservedWidths};
  }

  std::string listing(ModuleOp module, const Signature &signature) override {
    isFirstOfBatch = true;
    firstShader.clear();
    prepare(module, signature);
    isFirstOfBatch = true;
    std::string text;
    validator.Disassemble(firstShader.data(), firstShader.size(), &text,
                          SPV_BINARY_TO_TEXT_OPTION_INDENT |
                              SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES);
    return text;
  }

  std::string describe() const override { return device->features().name; }

private:
  /// What can be told before any work is done.
  std::string whyNot(ModuleOp module, const Census &census, const Signature &signature) {
    if (census.has("llvm") || (census.has("memref") && !census.hasSparseTensors))
      return "the program has ops that cannot be finished to SPIR-V";
    Layout layout = signature.layout();
    if (wordsOf(signature.arguments, layout) + wordsOf(signature.results, layout) > maxRowWords)
      return "the program is too large for a shader";
    if (signature.indexWidth == 64 && !census.has("spirv"))
      return "index has 64 bits here and 32 in a shader";
    return findMissing(findFunction(module, signature.function), /*isFinal=*/false);
  }

  std::optional<CompileFailure> finish(OwningOpRef<ModuleOp> &module, const Census &census,
                                       const Signature &signature, BufferPlan &plan) {
    if (std::vector<Stage> stages = earlyStages(census); !stages.empty())
      if (auto failure = finisher->compile(module, toPipeline(stages)))
        return failure;
    FunctionOpInterface function = findFunction(*module, signature.function);
    // Code that is partly SPIR-V already has chosen its types.
    if (!census.has("spirv"))
      function->getParentOp()->setAttr(spirv::getTargetEnvAttrName(), target);
    if (auto plain = dyn_cast<func::FuncOp>(*function))
      if (llvm::Error error =
              flatten(plain, signature, spirv::lookupTargetEnvOrDefault(plain)).moveInto(plan))
        return CompileFailure{.message = llvm::toString(std::move(error))};
    return finisher->compile(module, toPipeline(lateStages(census)));
  }

  /// The first thing in the function's module that the device lacks. Once `isFinal`, that includes
  /// ops of other dialects.
  std::string findMissing(FunctionOpInterface function, bool isFinal) {
    std::string reason;
    Operation *cast = nullptr;
    function->getParentRegion()->walk([&](Operation *op) {
      if (isa<FunctionOpInterface>(op) && op->getRegion(0).getBlocks().size() > 1)
        reason = "shaders need structured control flow";
      else if (auto callee = dyn_cast<spirv::FuncOp>(op);
               callee && op != function &&
               llvm::any_of(callee.getArgumentTypes(), [&](Type type) { return lacks(type); }))
        reason = "the device lacks the type of a parameter";
      else if (isa_and_nonnull<spirv::SPIRVDialect>(op->getDialect()))
        reason = isFinal || op->getNumResults() ? findMissing(op) : "";
      // A cast mostly leads to another op, which says more.
      else if (isa<UnrealizedConversionCastOp>(op) && op->getNumResults())
        cast = op;
      else if (isFinal && op != function &&
               (op->getParentOp() != function || !op->hasTrait<OpTrait::ReturnLike>()))
        reason = "'" + op->getName().getStringRef().str() + "' is left over";
      return reason.empty() ? WalkResult::advance() : WalkResult::interrupt();
    });
    // An argument that is only returned meets no op whose types would be checked.
    for (BlockArgument argument : function.getArguments())
      if (isFinal && reason.empty() && !argument.use_empty() && lacks(argument.getType()))
        return "the device lacks type " + toText(argument.getType());
    if (isFinal && cast && reason.empty())
      return "a cast to " + toText(cast->getResult(0).getType()) + " is left over";
    return reason;
  }

  bool lacks(Type type) const {
    SmallVector<ArrayRef<spirv::Capability>> needs;
    if (auto known = dyn_cast<spirv::SPIRVType>(type))
      known.getCapabilities(needs);
    return !llvm::all_of(
        needs, [&](auto any) { return spirv::TargetEnv(target).allows(any).has_value(); });
  }

  std::string findMissing(Operation *op) {
    if (isa<spirv::EntryPointOp, spirv::ExecutionModeOp>(op))
      return "";
    if (!legality->isLegal(op))
      return "the device lacks a capability that an op or a type needs";
    if (isa<spirv::BitCountOp, spirv::BitReverseOp, spirv::BitFieldInsertOp,
            spirv::BitFieldSExtractOp, spirv::BitFieldUExtractOp>(op) &&
        Layout(32).scalarOf(op->getResult(0).getType()).width != 32)
      return "Vulkan has bit-field and bit-count ops only for 32 bits";
    if (isa<spirv::BranchConditionalOp>(op) && op->getSuccessor(0) == op->getSuccessor(1))
      return "SPIR-V 1.6 has no conditional branch with one target";
    if (auto loop = dyn_cast<spirv::LoopOp>(op); loop && !loop.getBody().empty() &&
                                                 loop.getMergeBlock()->getNumArguments() > 0 &&
                                                 !loop.getMergeBlock()->hasOneUse())
      return "MLIR cannot serialize a loop that passes values out of several exits";
    if (op->hasAttr("fp_rounding_mode") || op->hasAttr("fp_fast_math_mode"))
      return "Vulkan has no rounding or fast-math decoration on a plain op";
    return "";
  }

  /// Only `prepare` can call a program invalid, but validating each alone is slow. So it validates
  /// the first of a batch and `link` the rest; if that fails, they come back in ever smaller
  /// batches.
  Prepared assemble(FunctionOpInterface function, const Signature &signature, BufferPlan plan,
                    CompileFailure::Kind onInvalid) {
    llvm::Expected<Kernel> kernel = buildKernel(function, plan.isStaged ? signature : Signature());
    if (!kernel)
      return CompileFailure{.message = llvm::toString(kernel.takeError())};
    auto executable =
        std::make_unique<VulkanExecutable>(*device, signature, std::move(plan), std::move(*kernel));
    if (isFirstOfBatch) {
      if (auto failure = buildValidShader(&executable->kernel, firstShader, onInvalid))
        return *failure;
      executable->alone = firstShader;
    }
    isFirstOfBatch = false;
    return executable;
  }

  std::optional<CompileFailure>
  buildValidShader(ArrayRef<const Kernel *> kernels, Binary &shader,
                   CompileFailure::Kind onInvalid = CompileFailure::Declined) {
    PhaseScope phase(Phase::CodeGeneration);
    if (llvm::Error error = assembleShader(kernels, device->features()).moveInto(shader))
      return CompileFailure{.message = llvm::toString(std::move(error))};
    // Naming the ids, for the sake of a complaint, takes a third of the time.
    spvtools::ValidatorOptions nameless;
    nameless.SetFriendlyNames(false);
    if (!validator.Validate(shader.data(), shader.size(), nameless) &&
        !validator.Validate(shader.data(), shader.size()))
      return CompileFailure{onInvalid, "the SPIR-V validator: " +
                                           StringRef(complaint).split('\n').first.str()};
    return std::nullopt;
  }

  std::unique_ptr<Compiler> finisher;
  std::unique_ptr<Device> device;
  spirv::TargetEnvAttr target;
  std::unique_ptr<SPIRVConversionTarget> legality;
  spvtools::SpirvTools validator{SPV_ENV_VULKAN_1_3};
  std::string complaint;
  bool isFirstOfBatch = true;
  Binary firstShader;
};

} // namespace

llvm::Expected<std::unique_ptr<Backend>> makeVulkanBackend(MLIRContext *context, StringRef device) {
  llvm::Expected<std::unique_ptr<Device>> opened = Device::open(device);
  if (!opened)
    return opened.takeError();
  return std::make_unique<VulkanBackend>(context, std::move(*opened));
}

std::vector<std::string> describeVulkanDevices() {
  std::vector<std::string> lines;
  for (const DeviceFeatures &has : listDevices())
    lines.push_back(has.name + ": i32 f32" + (has.int8 ? " i8" : "") + (has.int16 ? " i16" : "") +
                    (has.int64 ? " i64" : "") + (has.float16 ? " f16" : "") +
                    (has.float64 ? " f64" : ""));
  return lines;
}

} // namespace lockstep
