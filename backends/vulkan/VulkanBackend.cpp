// Finishes programs to SPIR-V, validates them and runs them on a device.
#include "backends/Context.h"
#include "backends/Finishing.h"
#include "backends/vulkan/Kernel.h"
#include "reference/Values.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVDialect.h"
#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"
#include "mlir/Dialect/SPIRV/Transforms/SPIRVConversion.h"
#include "mlir/Target/SPIRV/Serialization.h"

#include <spirv-tools/libspirv.hpp>

using namespace mlir;

namespace lockstep {
namespace {

class VulkanExecutable final : public Executable {
public:
  VulkanExecutable(Device &device, Signature signature, SmallVector<uint32_t, 0> shader)
      : device(device), signature(std::move(signature)), shader(std::move(shader)) {}

  llvm::Expected<Rows> run(const Rows &inputs) override {
    Layout layout = signature.layout();
    Runs arguments = layout.runsOf(signature.arguments);
    Runs results = layout.runsOf(signature.results);
    size_t inWidth = layout.sizeOf(signature.arguments);
    std::vector<Element> row(layout.sizeOf(signature.results));
    // The padding repeats the last row, which is known to be defined.
    size_t rows = llvm::alignTo(inputs.size(), workgroupSize);
    std::vector<uint64_t> in(rows * inWidth);
    std::vector<uint64_t> out(rows * row.size());
    for (size_t index = 0; index < rows; ++index)
      toWords(inputs[std::min(index, inputs.size() - 1)], arguments, in.data() + index * inWidth);
    if (llvm::Error error = device.dispatch(shader, rows / workgroupSize, in, out))
      return error;
    Rows outputs;
    outputs.reserve(inputs.size(), row.size());
    for (size_t index = 0; index < inputs.size(); ++index) {
      fromWords(out.data() + index * row.size(), results, row.data());
      outputs.append(row);
    }
    return outputs;
  }

private:
  Device &device;
  Signature signature;
  SmallVector<uint32_t, 0> shader;
};

bool isFinished(const Census &census) {
  return census.hasOnly({"builtin", "func", "spirv"}) && !(census.hasCalls && census.has("func"));
}

std::string pipelineFor(const Census &census) {
  std::vector<Stage> stages = {{.pass = "lockstep-arith-to-spirv"}};
  for (auto [needed, pass] : std::initializer_list<std::pair<bool, const char *>>{
           {census.has("math"), "convert-math-to-spirv"},
           {census.has("ub"), "convert-ub-to-spirv"},
           {census.has("scf"), "convert-scf-to-spirv"},
           {census.hasCalls, "convert-func-to-spirv"},
           {true, "reconcile-unrealized-casts"}})
    if (needed)
      stages.push_back({.pass = pass});
  return toPipeline(stages);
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
    return pipelineFor(Census(module));
  }

  Prepared prepare(ModuleOp module, const Signature &signature) override {
    Census census(module);
    if (std::string reason = whyNot(module, census, signature); !reason.empty())
      return CompileFailure{.message = reason};
    OwningOpRef<ModuleOp> copy = module.clone();
    if (!isFinished(census)) {
      Operation *scope = findFunction(*copy, signature.function)->getParentOp();
      if (!census.has("spirv"))
        scope->setAttr(spirv::getTargetEnvAttrName(), target);
      if (auto failure = finisher->compile(copy, pipelineFor(census))) {
        failure->kind = CompileFailure::Declined;
        return *failure;
      }
    }
    FunctionOpInterface function = findFunction(*copy, signature.function);
    absorbBoundaryCasts(function);
    if (std::string reason = findMissing(function, /*isFinal=*/true); !reason.empty())
      return CompileFailure{.message = reason};
    return assemble(function, signature,
                    isFinished(census) ? CompileFailure::InvalidIR : CompileFailure::Declined);
  }

  llvm::Error link(ArrayRef<Executable *>) override { return llvm::Error::success(); }

  std::optional<Environment> widen(const Environment &host) const override {
    return Environment{.indexWidth = host.indexWidth,
                       .precision = Precision::Device,
                       .isVulkanCode = true,
                       .preservedWidths = device->features().preservedWidths};
  }

  std::string describe() const override { return device->features().name; }

private:
  /// What can be told before any work is done.
  std::string whyNot(ModuleOp module, const Census &census, const Signature &signature) {
    if (!census.hasOnly({"builtin", "func", "spirv", "arith", "math", "scf", "ub"}))
      return "the program has ops that cannot be finished to SPIR-V";
    if (signature.indexWidth == 64 && !census.has("spirv"))
      return "index has 64 bits here and 32 in a shader";
    return findMissing(findFunction(module, signature.function), /*isFinal=*/false);
  }

  /// The first thing in the function's module that the device lacks. Once `isFinal`, that includes
  /// ops of other dialects.
  std::string findMissing(FunctionOpInterface function, bool isFinal) {
    std::string reason;
    function->getParentRegion()->walk([&](Operation *op) {
      if (isa<spirv::SPIRVDialect>(op->getDialect()))
        reason = isFinal || op->getNumResults() ? findMissing(op, isFinal) : "";
      else if (isFinal && op != function &&
               !(op->getParentOp() == function && op->hasTrait<OpTrait::ReturnLike>()))
        reason = "'" + op->getName().getStringRef().str() + "' is left over";
      return reason.empty() ? WalkResult::advance() : WalkResult::interrupt();
    });
    return reason;
  }

  std::string findMissing(Operation *op, bool isFinal) {
    if (isa<spirv::EntryPointOp, spirv::ExecutionModeOp>(op))
      return "";
    if (!legality->isLegal(op))
      return "the device lacks a capability that an op or a type needs";
    if (isa<spirv::BitCountOp, spirv::BitReverseOp, spirv::BitFieldInsertOp,
            spirv::BitFieldSExtractOp, spirv::BitFieldUExtractOp>(op) &&
        Layout(32).scalarOf(op->getResult(0).getType()).width != 32)
      return "Vulkan has bit-field and bit-count ops only for 32 bits";
    if (op->hasAttr("fp_rounding_mode") || op->hasAttr("fp_fast_math_mode"))
      return "Vulkan has no rounding or fast-math decoration on a plain op";
    if (auto function = dyn_cast<spirv::FuncOp>(op);
        isFinal && function && !function.getBody().hasOneBlock())
      return "shaders need structured control flow";
    return "";
  }

  Prepared assemble(FunctionOpInterface function, const Signature &signature,
                    CompileFailure::Kind onError) {
    auto kernel = buildKernel(function, signature, device->features());
    if (!kernel)
      return CompileFailure{.message = llvm::toString(kernel.takeError())};
    FirstError error(target.getContext());
    SmallVector<uint32_t, 0> shader;
    if (failed(spirv::serialize(**kernel, shader, {.emitSymbolName = false})))
      return CompileFailure{.message = "MLIR cannot serialize the shader: " + error.message};
    if (!validator.Validate(shader.data(), shader.size()))
      return CompileFailure{onError, "the SPIR-V validator: " +
                                         StringRef(complaint).split('\n').first.str()};
    return std::make_unique<VulkanExecutable>(*device, signature, std::move(shader));
  }

  std::unique_ptr<Compiler> finisher;
  std::unique_ptr<Device> device;
  spirv::TargetEnvAttr target;
  std::unique_ptr<SPIRVConversionTarget> legality;
  spvtools::SpirvTools validator{SPV_ENV_VULKAN_1_3};
  std::string complaint;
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
