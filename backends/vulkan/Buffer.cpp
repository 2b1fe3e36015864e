#include "backends/vulkan/Buffer.h"

#include "backends/Finishing.h"

using namespace mlir;

namespace lockstep {
namespace {

/// Every device can bind twice as much, and can run as many workgroups.
constexpr size_t maxWordsPerDispatch = 1 << 24;
constexpr size_t maxGroupsPerDispatch = 65535;

/// For each word of `types` in a row, which half of which of `toWords`' 64-bit words it is.
std::vector<uint32_t> halvesOf(ArrayRef<Run> runs) {
  std::vector<uint32_t> halves;
  forEachScalar(runs, [&](const Scalar &scalar, size_t at) {
    for (unsigned half = 0; 32 * half < scalar.width; ++half)
      halves.push_back(2 * at + half);
  });
  return halves;
}

} // namespace

size_t wordsOf(TypeRange types, const Layout &layout) {
  size_t words = 0;
  for (const Run &run : layout.runsOf(types))
    words += run.count * llvm::divideCeil(run.scalar.width, 32);
  return words;
}

llvm::Error loadShaders(Device &device, ArrayRef<Binary> shaders) {
  MutableArrayRef<uint32_t> buffer;
  if (llvm::Error error = device.load(shaders))
    return error;
  if (llvm::Error error = device.clearedBuffer(HeaderWords).moveInto(buffer))
    return error;
  buffer[KernelNumber] = UINT32_MAX;
  for (size_t shader = 0; shader < shaders.size(); ++shader)
    if (llvm::Error error = device.dispatch(shader, 1))
      return error;
  return llvm::Error::success();
}

llvm::Expected<Rows> runKernel(Device &device, size_t shader, uint32_t kernel,
                               const Signature &signature, const BufferPlan &plan,
                               const Rows &inputs) {
  Layout layout = signature.layout();
  Runs arguments = layout.runsOf(signature.arguments);
  Runs results = layout.runsOf(signature.results);
  std::vector<uint32_t> in = halvesOf(arguments);
  std::vector<uint32_t> out = halvesOf(results);
  size_t firstRow = HeaderWords + plan.constants.size();
  size_t stagedResults = plan.isStaged ? out.size() : 0;
  size_t rowWords = std::max<size_t>(in.size() + stagedResults + plan.scratchWords, 1);
  size_t rowsAtOnce =
      workgroupSize *
      std::clamp<size_t>(maxWordsPerDispatch / (rowWords * workgroupSize), 1, maxGroupsPerDispatch);

  std::vector<uint64_t> given(layout.sizeOf(signature.arguments));
  std::vector<uint64_t> gotten(layout.sizeOf(signature.results));
  std::vector<Element> row(gotten.size());
  Rows outputs;
  outputs.reserve(inputs.size(), row.size());
  for (size_t first = 0; first < inputs.size(); first += rowsAtOnce) {
    size_t count = std::min(rowsAtOnce, inputs.size() - first);
    size_t padded = llvm::alignTo(count, workgroupSize);
    MutableArrayRef<uint32_t> buffer;
    if (llvm::Error error = device.clearedBuffer(firstRow + padded * rowWords).moveInto(buffer))
      return error;
    buffer[KernelNumber] = kernel;
    buffer[FirstRow] = firstRow;
    buffer[RowWords] = rowWords;
    buffer[StagedArguments] = plan.isStaged ? in.size() : 0;
    buffer[StagedResults] = stagedResults;
    llvm::copy(plan.constants, buffer.begin() + HeaderWords);
    for (size_t index = 0; index < padded; ++index) {
      // The padding repeats the last row, which is known to be defined.
      if (index < count)
        toWords(inputs[first + index], arguments, given.data());
      uint32_t *word = &buffer[firstRow + index * rowWords];
      for (uint32_t half : in)
        *word++ = given[half / 2] >> (32 * (half % 2));
    }
    if (llvm::Error error = device.dispatch(shader, padded / workgroupSize))
      return error;
    for (size_t index = 0; index < count; ++index) {
      const uint32_t *words = &buffer[firstRow + index * rowWords];
      for (auto [at, half] : llvm::enumerate(out)) {
        uint64_t word = words[plan.isStaged ? in.size() + at : plan.resultOffsets[at]];
        gotten[half / 2] = half % 2 ? gotten[half / 2] | word << 32 : word;
      }
      fromWords(gotten.data(), results, row.data());
      outputs.append(row);
    }
  }
  return outputs;
}

} // namespace lockstep
