#include "backends/vulkan/Device.h"

#include "backends/CpuTime.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/DynamicLibrary.h"

// The entry point comes from a library that is chosen at run time.
#define VK_NO_PROTOTYPES
#define VULKAN_HPP_ENABLE_DYNAMIC_LOADER_TOOL 0
#include <vulkan/vulkan_raii.hpp>

#include <cstring>

using llvm::StringRef;

namespace lockstep {
namespace {

/// Where distributions and browsers keep SwiftShader. The system's loader does not list it.
constexpr std::array swiftShaderPaths = {
    "/usr/lib/chromium/libvk_swiftshader.so",
    "/usr/lib/chromium-browser/libvk_swiftshader.so",
    "/usr/lib64/chromium-browser/libvk_swiftshader.so",
    "/opt/google/chrome/libvk_swiftshader.so",
    "libvk_swiftshader.so",
};

/// A Vulkan implementation: SwiftShader by itself, or the loader with the system's drivers.
struct Driver {
  explicit Driver(PFN_vkGetInstanceProcAddr entry) : context(entry), instance(nullptr) {
    vk::ApplicationInfo application("lockstep", 1, nullptr, 0, VK_API_VERSION_1_3);
    instance = vk::raii::Instance(context, vk::InstanceCreateInfo({}, &application));
  }

  vk::raii::Context context;
  vk::raii::Instance instance;
};

std::unique_ptr<Driver> openDriver(llvm::ArrayRef<const char *> paths) {
  for (const char *path : paths) {
    auto library = llvm::sys::DynamicLibrary::getLibrary(path);
    if (!library.isValid())
      continue;
    try {
      return std::make_unique<Driver>(reinterpret_cast<PFN_vkGetInstanceProcAddr>(
          library.getAddressOfSymbol("vkGetInstanceProcAddr")));
    } catch (const vk::SystemError &) {
      // A loader without any driver.
      return nullptr;
    }
  }
  return nullptr;
}

using FeatureChain =
    vk::StructureChain<vk::PhysicalDeviceFeatures2, vk::PhysicalDeviceVulkan12Features,
                       vk::PhysicalDeviceVulkan13Features>;

DeviceFeatures featuresOf(const vk::raii::PhysicalDevice &device) {
  FeatureChain chain =
      device.getFeatures2<vk::PhysicalDeviceFeatures2, vk::PhysicalDeviceVulkan12Features,
                          vk::PhysicalDeviceVulkan13Features>();
  const auto &core = chain.get<vk::PhysicalDeviceFeatures2>().features;
  const auto &narrow = chain.get<vk::PhysicalDeviceVulkan12Features>();
  auto floats =
      device.getProperties2<vk::PhysicalDeviceProperties2, vk::PhysicalDeviceVulkan12Properties>()
          .get<vk::PhysicalDeviceVulkan12Properties>();
  return {
      .name = device.getProperties().deviceName.data(),
      .int8 = narrow.shaderInt8 != 0,
      .int16 = core.shaderInt16 != 0,
      .int64 = core.shaderInt64 != 0,
      .float16 = narrow.shaderFloat16 != 0,
      .float64 = core.shaderFloat64 != 0,
      .integerDotProduct =
          chain.get<vk::PhysicalDeviceVulkan13Features>().shaderIntegerDotProduct != 0,
      .preservedWidths =
          (narrow.shaderFloat16 && floats.shaderSignedZeroInfNanPreserveFloat16 ? 16U : 0U) |
          (floats.shaderSignedZeroInfNanPreserveFloat32 ? 32U : 0U) |
          (core.shaderFloat64 && floats.shaderSignedZeroInfNanPreserveFloat64 ? 64U : 0U),
  };
}

/// Calls `visit(driver, device)` for each Vulkan 1.3 device, until it returns true.
template <typename Visitor>
void forEachDevice(bool onlySwiftShader, Visitor visit) {
  for (bool isLoader : {false, true}) {
    if (isLoader && onlySwiftShader)
      return;
    std::unique_ptr<Driver> driver =
        isLoader ? openDriver("libvulkan.so.1") : openDriver(swiftShaderPaths);
    if (!driver)
      continue;
    for (vk::raii::PhysicalDevice &device : vk::raii::PhysicalDevices(driver->instance))
      if (device.getProperties().apiVersion >= VK_API_VERSION_1_3 && visit(driver, device))
        return;
  }
}

struct Buffer {
  vk::raii::DeviceMemory memory = nullptr;
  vk::raii::Buffer buffer = nullptr;
  void *data = nullptr;
  size_t size = 0;
};

llvm::Error guarded(llvm::function_ref<void()> work) {
  try {
    work();
  } catch (const vk::DeviceLostError &) {
    // Only a new worker gets a new device. It tries the programs again, and finds any at fault.
    llvm::reportFatalUsageError("the Vulkan device was lost");
  } catch (const vk::SystemError &error) {
    return llvm::createStringError("the Vulkan device failed: %s", error.what());
  }
  return llvm::Error::success();
}

} // namespace

struct Device::State {
  State(std::unique_ptr<Driver> owner, vk::raii::PhysicalDevice &chosen)
      : driver(std::move(owner)), physical(std::move(chosen)), features(featuresOf(physical)) {
    std::vector<vk::QueueFamilyProperties> families = physical.getQueueFamilyProperties();
    auto family =
        uint32_t(llvm::find_if(families,
                               [](const vk::QueueFamilyProperties &each) {
                                 return bool(each.queueFlags & vk::QueueFlagBits::eCompute);
                               }) -
                 families.begin());
    FeatureChain enabled;
    enabled.get<vk::PhysicalDeviceFeatures2>()
        .features.setShaderInt16(features.int16)
        .setShaderInt64(features.int64)
        .setShaderFloat64(features.float64);
    enabled.get<vk::PhysicalDeviceVulkan12Features>()
        .setShaderInt8(features.int8)
        .setShaderFloat16(features.float16);
    enabled.get<vk::PhysicalDeviceVulkan13Features>().setShaderIntegerDotProduct(
        features.integerDotProduct);
    float priority = 1;
    vk::DeviceQueueCreateInfo queues({}, family, 1, &priority);
    device = physical.createDevice(
        vk::DeviceCreateInfo({}, queues).setPNext(&enabled.get<vk::PhysicalDeviceFeatures2>()));
    queue = device.getQueue(family, 0);

    auto storage = vk::DescriptorType::eStorageBuffer;
    vk::DescriptorSetLayoutBinding binding(0, storage, 1, vk::ShaderStageFlagBits::eCompute);
    setLayout = device.createDescriptorSetLayout({{}, binding});
    layout = device.createPipelineLayout({{}, *setLayout});
    vk::DescriptorPoolSize poolSize(storage, 1);
    setPool = device.createDescriptorPool(
        {vk::DescriptorPoolCreateFlagBits::eFreeDescriptorSet, 1, poolSize});
    set = std::move(device.allocateDescriptorSets({*setPool, *setLayout}).front());
    commandPool =
        device.createCommandPool({vk::CommandPoolCreateFlagBits::eResetCommandBuffer, family});
    commands = std::move(
        device.allocateCommandBuffers({*commandPool, vk::CommandBufferLevel::ePrimary, 1}).front());
  }

  /// The memory of the buffer, which has at least `size` bytes.
  void *reserve(size_t size) {
    if (slot.data && size <= slot.size)
      return slot.data;
    slot.size = std::max<size_t>(llvm::PowerOf2Ceil(size), 1 << 16);
    slot.buffer = device.createBuffer({{}, slot.size, vk::BufferUsageFlagBits::eStorageBuffer});
    vk::MemoryRequirements needs = slot.buffer.getMemoryRequirements();
    auto wanted =
        vk::MemoryPropertyFlagBits::eHostVisible | vk::MemoryPropertyFlagBits::eHostCoherent;
    vk::PhysicalDeviceMemoryProperties memory = physical.getMemoryProperties();
    // Vulkan guarantees such a type.
    uint32_t type = 0;
    while (!((needs.memoryTypeBits >> type) & 1) ||
           (memory.memoryTypes[type].propertyFlags & wanted) != wanted)
      ++type;
    slot.memory = device.allocateMemory({needs.size, type});
    slot.buffer.bindMemory(*slot.memory, 0);
    slot.data = slot.memory.mapMemory(0, slot.size);
    vk::DescriptorBufferInfo whole(*slot.buffer, 0, slot.size);
    device.updateDescriptorSets(
        vk::WriteDescriptorSet(*set, 0, 0, vk::DescriptorType::eStorageBuffer, {}, whole), {});
    return slot.data;
  }

  vk::raii::Pipeline compile(const Binary &shader) {
    vk::raii::ShaderModule module =
        device.createShaderModule({{}, shader.size() * 4, shader.data()});
    return device.createComputePipeline(
        nullptr, {{}, {{}, vk::ShaderStageFlagBits::eCompute, *module, entryPointName}, *layout});
  }

  void run(const vk::raii::Pipeline &pipeline, uint32_t groups) {
    commands.begin({vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
    commands.bindPipeline(vk::PipelineBindPoint::eCompute, *pipeline);
    commands.bindDescriptorSets(vk::PipelineBindPoint::eCompute, *layout, 0, *set, {});
    commands.dispatch(groups, 1, 1);
    commands.pipelineBarrier(
        vk::PipelineStageFlagBits::eComputeShader, vk::PipelineStageFlagBits::eHost, {},
        vk::MemoryBarrier(vk::AccessFlagBits::eShaderWrite, vk::AccessFlagBits::eHostRead), {}, {});
    commands.end();
    queue.submit(vk::SubmitInfo().setCommandBuffers(*commands));
    queue.waitIdle();
  }

  std::unique_ptr<Driver> driver;
  vk::raii::PhysicalDevice physical;
  DeviceFeatures features;
  vk::raii::Device device = nullptr;
  vk::raii::Queue queue = nullptr;
  vk::raii::DescriptorSetLayout setLayout = nullptr;
  vk::raii::PipelineLayout layout = nullptr;
  vk::raii::DescriptorPool setPool = nullptr;
  vk::raii::DescriptorSet set = nullptr;
  vk::raii::CommandPool commandPool = nullptr;
  vk::raii::CommandBuffer commands = nullptr;
  Buffer slot;
  std::vector<vk::raii::Pipeline> pipelines;
};

std::vector<DeviceFeatures> listDevices() {
  std::vector<DeviceFeatures> devices;
  try {
    forEachDevice(false, [&](std::unique_ptr<Driver> &, vk::raii::PhysicalDevice &device) {
      devices.push_back(featuresOf(device));
      return false;
    });
  } catch (const vk::SystemError &) {
    // A loader whose drivers find no hardware fails instead of listing nothing.
    return devices;
  }
  return devices;
}

Device::Device(std::unique_ptr<State> state) : state(std::move(state)) {}
Device::~Device() = default;

llvm::Expected<std::unique_ptr<Device>> Device::open(StringRef name) {
  // Mesa's lavapipe reports the name of its OpenGL sibling.
  StringRef wanted = name.equals_insensitive("lavapipe") ? "llvmpipe" : name;
  std::unique_ptr<State> state;
  try {
    forEachDevice(
        name.empty(), [&](std::unique_ptr<Driver> &driver, vk::raii::PhysicalDevice &device) {
          if (StringRef(device.getProperties().deviceName.data()).contains_insensitive(wanted))
            state = std::make_unique<State>(std::move(driver), device);
          return state != nullptr;
        });
  } catch (const vk::SystemError &error) {
    return llvm::createStringError("cannot open the Vulkan device: %s", error.what());
  }
  if (state)
    return std::unique_ptr<Device>(new Device(std::move(state)));
  if (name.empty())
    return llvm::createStringError("SwiftShader was not found; on Debian, install chromium-common, "
                                   "or choose another device with --device");
  return llvm::createStringError("no Vulkan 1.3 device is named like '" + name +
                                 "'; 'lockstep doctor' lists them");
}

const DeviceFeatures &Device::features() const { return state->features; }

llvm::Error Device::load(llvm::ArrayRef<Binary> shaders) {
  PhaseScope phase(Phase::CodeGeneration);
  state->pipelines.clear();
  return guarded([&] {
    for (const Binary &shader : shaders)
      state->pipelines.push_back(state->compile(shader));
  });
}

llvm::Expected<llvm::MutableArrayRef<uint32_t>> Device::clearedBuffer(size_t words) {
  void *data = nullptr;
  if (llvm::Error error = guarded([&] { data = state->reserve(words * 4); }))
    return error;
  return llvm::MutableArrayRef(static_cast<uint32_t *>(std::memset(data, 0, words * 4)), words);
}

llvm::Error Device::dispatch(size_t shader, uint32_t groups) {
  PhaseScope phase(Phase::Execution);
  return guarded([&] { state->run(state->pipelines[shader], groups); });
}

} // namespace lockstep
