#include "backends/vulkan/Device.h"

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
    std::array bindings = {
        vk::DescriptorSetLayoutBinding(0, storage, 1, vk::ShaderStageFlagBits::eCompute),
        vk::DescriptorSetLayoutBinding(1, storage, 1, vk::ShaderStageFlagBits::eCompute)};
    setLayout = device.createDescriptorSetLayout({{}, bindings});
    layout = device.createPipelineLayout({{}, *setLayout});
    vk::DescriptorPoolSize poolSize(storage, 2);
    setPool = device.createDescriptorPool(
        {vk::DescriptorPoolCreateFlagBits::eFreeDescriptorSet, 1, poolSize});
    set = std::move(device.allocateDescriptorSets({*setPool, *setLayout}).front());
    commandPool =
        device.createCommandPool({vk::CommandPoolCreateFlagBits::eResetCommandBuffer, family});
    commands = std::move(
        device.allocateCommandBuffers({*commandPool, vk::CommandBufferLevel::ePrimary, 1}).front());
  }

  /// The memory of buffer `binding`, which has at least `size` bytes.
  void *reserve(uint32_t binding, size_t size) {
    Buffer &slot = buffers[binding];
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
        vk::WriteDescriptorSet(*set, binding, 0, vk::DescriptorType::eStorageBuffer, {}, whole),
        {});
    return slot.data;
  }

  void run(llvm::ArrayRef<uint32_t> shader, uint32_t groups) {
    vk::raii::ShaderModule module =
        device.createShaderModule({{}, shader.size() * 4, shader.data()});
    vk::raii::Pipeline pipeline = device.createComputePipeline(
        nullptr, {{}, {{}, vk::ShaderStageFlagBits::eCompute, *module, "main"}, *layout});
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
  std::array<Buffer, 2> buffers;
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

llvm::Error Device::dispatch(llvm::ArrayRef<uint32_t> shader, uint32_t groups,
                             llvm::ArrayRef<uint64_t> input,
                             llvm::MutableArrayRef<uint64_t> output) {
  try {
    llvm::copy(input, static_cast<uint64_t *>(state->reserve(0, input.size() * 8)));
    void *results = std::memset(state->reserve(1, output.size() * 8), 0, output.size() * 8);
    state->run(shader, groups);
    std::memcpy(output.data(), results, output.size() * 8);
  } catch (const vk::SystemError &error) {
    return llvm::createStringError("the Vulkan device failed: %s", error.what());
  }
  return llvm::Error::success();
}

} // namespace lockstep
