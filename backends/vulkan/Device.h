// A Vulkan device that runs compute shaders over two buffers.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <memory>
#include <string>
#include <vector>

namespace lockstep {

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

  /// Runs `groups` workgroups of a validated shader's `main`, which reads binding 0 and writes
  /// binding 1. `output` is as long as the shader expects.
  llvm::Error dispatch(llvm::ArrayRef<uint32_t> shader, uint32_t groups,
                       llvm::ArrayRef<uint64_t> input, llvm::MutableArrayRef<uint64_t> output);

private:
  struct State;
  explicit Device(std::unique_ptr<State> state);

  std::unique_ptr<State> state;
};

} // namespace lockstep
