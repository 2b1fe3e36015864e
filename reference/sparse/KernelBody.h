// The body of a sparse kernel, in which each value is stored or absent besides.
#pragma once

#include "reference/sparse/Operands.h"

#include <deque>

namespace lockstep::sparse {

/// A value is `Open` if it is zero and the compiler may take it either way. A product has the
/// lesser presence of its operands, and a sum the greater.
enum class Presence : uint8_t { Absent, Open, Stored };

/// The points outside of which a value is absent: all, those that an operand stores, or those of
/// both or either of two other supports.
struct Support {
  enum Kind : uint8_t { All, Operand, Both, Either };

  Kind kind = All;
  unsigned operand = 0;
  const Support *left = nullptr;
  const Support *right = nullptr;
};

/// One scalar of the body, at the current point. An absent one holds zero.
struct Tracked {
  Element *value = nullptr;
  Presence *presence = nullptr;
  const Support *support = nullptr;
};

/// Decodes the ops of a body, and after each a step that applies the zero convention: zero times
/// anything is zero. Where the ops give something other than zero for absent operands, as an
/// equality does, that value stands.
class KernelBody {
public:
  /// Makes `argument` one whose presence the kernel sets. If `operand` is given, it is absent
  /// outside the stored entries of that operand.
  void addArgument(Decoder &decoder, mlir::Value argument, std::optional<unsigned> operand);
  void decode(Decoder &decoder, mlir::Operation *op);

  /// Values that depend on no such argument are stored everywhere.
  Tracked track(Decoder &decoder, mlir::Value value);

  const Support *all() const { return &everywhere; }
  const Support *join(Support::Kind kind, const Support *left, const Support *right);

private:
  Tracked define(Decoder &decoder, mlir::Value value, const Support *support);
  void decodeCustom(Decoder &decoder, mlir::Operation *op);

  llvm::DenseMap<mlir::Value, Tracked> values;
  /// What comes from a zero constant or a loop's counter, which a folder may find to be zero.
  llvm::DenseSet<mlir::Value> foldable;
  std::deque<Presence> presences;
  std::deque<Support> supports;
  Presence stored = Presence::Stored;
  Support everywhere;
};

/// Whether `op` is `unary`, `binary`, `select` or `reduce`, which follow the stored set.
bool isCustom(mlir::Operation *op);

} // namespace lockstep::sparse
