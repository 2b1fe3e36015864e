// Stands in for the Vulkan loader. In each process, the device is lost for good after a few
// submissions, and a line goes to the file that LOSSES names.
#include <dlfcn.h>
#include <vulkan/vulkan.h>

#include <cstdlib>
#include <fstream>
#include <string_view>

static PFN_vkQueueSubmit realSubmit = nullptr;
static PFN_vkGetDeviceProcAddr realLookUp = nullptr;

static VkResult submit(VkQueue queue, uint32_t count, const VkSubmitInfo *infos, VkFence fence) {
  static int left = 3;
  if (left-- > 0)
    return realSubmit(queue, count, infos, fence);
  std::ofstream(std::getenv("LOSSES"), std::ios::app) << "lost\n";
  return VK_ERROR_DEVICE_LOST;
}

/// Keeps `found` in `real`, and gives `own` in its place.
template <typename Function>
static PFN_vkVoidFunction replace(PFN_vkVoidFunction found, Function &real, Function own) {
  real = reinterpret_cast<Function>(found);
  return reinterpret_cast<PFN_vkVoidFunction>(own);
}

static PFN_vkVoidFunction lookUp(VkDevice device, const char *name) {
  if (name == std::string_view("vkGetDeviceProcAddr"))
    return reinterpret_cast<PFN_vkVoidFunction>(lookUp);
  PFN_vkVoidFunction found = realLookUp(device, name);
  return name == std::string_view("vkQueueSubmit") ? replace(found, realSubmit, submit) : found;
}

// NOLINTNEXTLINE(readability-identifier-naming): the parameters are the header's.
extern "C" PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance, const char *pName) {
  static auto real = reinterpret_cast<PFN_vkGetInstanceProcAddr>(
      dlsym(dlopen(REAL_LOADER, RTLD_NOW | RTLD_DEEPBIND), "vkGetInstanceProcAddr"));
  PFN_vkVoidFunction found = real(instance, pName);
  return pName == std::string_view("vkGetDeviceProcAddr") ? replace(found, realLookUp, lookUp)
                                                          : found;
}
