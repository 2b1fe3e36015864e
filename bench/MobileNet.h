// A large model to check.
#pragma once

#include <cstdint>
#include <string>

namespace lockstep::bench {

struct Model {
  std::string text;
  uint64_t multiplyAdds = 0;
};

/// An int8 network of MobileNetV2's shape on a 224 by 224 image, with random weights, as an
/// exporter writes it: TOSA ops, `dense_resource` weights and attributes of its own.
Model makeMobileNet();

} // namespace lockstep::bench
