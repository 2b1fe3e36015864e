// How values lie in the `llvm` dialect's memory, on a 64-bit little-endian host.
#pragma once

#include "reference/Decoder.h"

namespace lockstep {

/// In bytes.
struct Extent {
  uint64_t size;
  uint64_t alignment;
};

Extent extentOf(const Layout &layout, mlir::Type type);

/// Where a member starts, in bits. The components of a vector are packed.
uint64_t bitOffsetOf(const Layout &layout, mlir::Type type, size_t index);

/// Where each scalar of a value lies in memory, whose elements each hold one byte.
class Image {
public:
  Image(const Layout &layout, mlir::Type type) { add(layout, type, 0); }

  void write(const Element *value, Element *memory, bool oneExecution) const;
  void read(const Element *memory, Element *value) const;

  /// The bytes that a load or a store touches.
  size_t size() const {
    return scalars.empty()
               ? 0
               : llvm::divideCeil(scalars.back().second + scalars.back().first.width, 8);
  }

private:
  void add(const Layout &layout, mlir::Type type, uint64_t start);

  llvm::SmallVector<std::pair<Scalar, uint64_t>, 4> scalars;
};

/// Stops the run unless `pointer` has this alignment, or comes from an allocation whose own is not
/// known.
void checkAlignment(Machine &machine, const Element &pointer, uint64_t alignment);

/// Decodes a call of `malloc` or `free`. Returns false for any other `name`.
bool decodeAllocator(Decoder &decoder, llvm::StringRef name);

} // namespace lockstep
