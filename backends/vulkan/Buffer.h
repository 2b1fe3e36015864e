// The one buffer through which a shader and the host talk: a header, the program's constants, and
// a row for each input. A row has the arguments, any staged results, and room for tensors.
#pragma once

#include "backends/Backend.h"
#include "backends/vulkan/Device.h"

namespace lockstep {

/// Each invocation handles one row, so the rows are padded to a multiple of this.
constexpr unsigned workgroupSize = 16;

/// The most words in a row, and in a program's constants.
constexpr int64_t maxRowWords = 1 << 18;

/// The first words of the buffer. The constants start at `HeaderWords`.
enum Header {
  KernelNumber,
  FirstRow,
  RowWords,
  /// How many words the shader copies from the row before the kernel runs, and to it afterwards.
  StagedArguments,
  StagedResults,
  HeaderWords,
};

/// What one program keeps in the buffer.
struct BufferPlan {
  /// Whether arguments and results pass through a private array. If not, the program reads its row
  /// itself, and leaves each word of its results at that word's offset in the row.
  bool isStaged = true;
  std::vector<uint32_t> resultOffsets;
  size_t scratchWords = 0;
  std::vector<uint32_t> constants;
};

/// A scalar takes as few 32-bit words as hold it, the low one first.
size_t wordsOf(mlir::TypeRange types, const Layout &layout);

/// Has the device compile validated shaders. Some drivers wait for the first dispatch, so each gets
/// an idle one, lest a fault in compiling one kernel be blamed on another.
llvm::Error loadShaders(Device &device, llvm::ArrayRef<Binary> shaders);

/// Runs kernel number `kernel` of the device's shader number `shader` on each row.
llvm::Expected<Rows> runKernel(Device &device, size_t shader, uint32_t kernel,
                               const Signature &signature, const BufferPlan &plan,
                               const Rows &inputs);

} // namespace lockstep
