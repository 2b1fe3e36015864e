// A Vulkan device that runs compute shaders over one buffer.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"

#include <memory>
#include <string>
#include <vector>

namespace lockstep {

using Binary = llvm::SmallVector<uint32_t, 0>;

constexpr const char *entryPointName = "lockstep_main";

struct DeviceFeatures {
  std::string name;
  bool int8 = false;
  bool int16 = false;
  bool int64 = false;
  bool float16 = false;
  bool float64 = false;
  bool integerDotProduct = false;
  /// The float widths for which it has `SignedZeroInfNanPreserve`, as in `Environment`.
  unsigned preservedWidths = 0;
};

/// Every device that can be chosen: SwiftShader if it is installed, and those of the system's
/// loader.
std::vector<DeviceFeatures> listDevices();

class Device {
public:
  /// `name` is part of a device's name, in any case; empty means SwiftShader.
  static llvm::Expected<std::unique_ptr<Device>> open(llvm::StringRef name);
  ~Device();

  const DeviceFeatures &features() const;

  /// Compiles validated shaders, in place of those loaded before.
  llvm::Error load(llvm::ArrayRef<Binary> shaders);

  /// The first `words` words of the buffer at binding 0, set to zero. They stay until the next
  /// call.
  llvm::Expected<llvm::MutableArrayRef<uint32_t>> clearedBuffer(size_t words);

  /// Runs `groups` workgroups of the loaded shader at position `shader`, and waits for them.
  llvm::Error dispatch(size_t shader, uint32_t groups);

private:
  struct State;
  explicit Device(std::unique_ptr<State> state);

  std::unique_ptr<State> state;
};

} // namespace lockstep
