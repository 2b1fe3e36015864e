// What a program's meaning depends on besides its text.
#pragma once

namespace lockstep {

/// Whose bounds apply to floats.
enum class Precision {
  /// IEEE ops are exact. Other functions have OpenCL's bounds.
  Host,
  /// IEEE ops are exact. Other functions have Vulkan's bounds, since they become shader code.
  Shader,
  /// Every op has Vulkan's bounds: either neighbour, flushed subnormals, no promise on NaN.
  Device,
};

struct Environment {
  unsigned indexWidth = 64;
  Precision precision = Precision::Host;

  /// False: compute the set of all allowed results. True: follow one legal execution, so that each
  /// result is one value, and poison is certain rather than possible. Lowered code runs this way.
  bool oneExecution = false;

  /// Whether SPIR-V ops are bound for Vulkan, which leaves more undefined than SPIR-V itself does.
  bool isVulkanCode = false;

  /// The float widths (a union of 16, 32 and 64) for which the device has
  /// `SignedZeroInfNanPreserve`.
  unsigned preservedWidths = 0;
};

} // namespace lockstep
