// The faults that `plant{fault=NAME}` can put into lowered code.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <array>

namespace lockstep::faults {

enum class Change {
  /// The op becomes the one that `text` names.
  Rename,
  /// Operands `number` and `number + 1` change places.
  Swap,
  /// The op gives way to its operand `number`.
  Bypass,
  /// Operand `number` is one too large.
  Bump,
  /// Operand `number`, a mask, is all true.
  Unmask,
  /// The attribute that `text` names, an enumerator of value `number`, gets the next or previous
  /// value: the two differ in their last bit.
  Neighbour,
  /// The attribute before the `=` in `text` gets the value after it.
  Set,
  /// A fill with a constant other than zero fills with zero.
  FillWithZero,
  /// A fill with zero fills with one.
  FillWithOne,
  /// The result of an op that adds to a value which a region carries has only 16 bits.
  NarrowAccumulator,
};

struct Fault {
  llvm::StringLiteral name;
  llvm::StringLiteral lowering;
  /// Every op of this name is changed.
  llvm::StringLiteral op;
  Change change;
  llvm::StringRef text;
  unsigned number = 0;
};

constexpr llvm::StringLiteral ofArith = "arith-to-spirv";
constexpr llvm::StringLiteral ofSpirv = "spirv-to-llvm";
constexpr llvm::StringLiteral ofTosa = "tosa-to-linalg";
constexpr llvm::StringLiteral ofSparse = "sparse-vectorize";

using enum Change;

constexpr auto catalogue = std::to_array<Fault>({
    {"less-or-equal", ofArith, "spirv.SLessThan", Rename, "spirv.SLessThanEqual"},
    {"signed-compare", ofArith, "spirv.UGreaterThanEqual", Rename, "spirv.SGreaterThanEqual"},
    {"ordered-compare", ofArith, "spirv.FUnordLessThanEqual", Rename, "spirv.FOrdLessThanEqual"},
    {"swapped-subtraction", ofArith, "spirv.FSub", Swap},
    {"swapped-select", ofArith, "spirv.Select", Swap, "", 1},
    {"unsigned-division", ofArith, "spirv.SDiv", Rename, "spirv.UDiv"},
    {"logical-shift", ofArith, "spirv.ShiftRightArithmetic", Rename, "spirv.ShiftRightLogical"},
    {"zero-extension", ofArith, "spirv.SConvert", Rename, "spirv.UConvert"},
    {"signed-to-float", ofArith, "spirv.ConvertUToF", Rename, "spirv.ConvertSToF"},
    {"unsigned-kernel-maximum", ofArith, "spirv.CL.s_max", Rename, "spirv.CL.u_max"},
    {"signed-high-product", ofArith, "spirv.UMulExtended", Rename, "spirv.SMulExtended"},
    {"dropped-and", ofArith, "spirv.BitwiseAnd", Bypass},
    {"floored-remainder", ofArith, "spirv.FRem", Rename, "spirv.FMod"},
    {"assumed-no-wrap", ofArith, "spirv.IMul", Set, "no_signed_wrap=unit"},

    {"strict-integer-compare", ofSpirv, "llvm.icmp", Neighbour, "predicate", 9},
    {"inclusive-float-compare", ofSpirv, "llvm.fcmp", Neighbour, "predicate", 4},
    {"swapped-division", ofSpirv, "llvm.fdiv", Swap},
    {"swapped-atan2", ofSpirv, "llvm.intr.atan2", Swap},
    {"swapped-shuffle", ofSpirv, "llvm.shufflevector", Swap},
    {"unsigned-remainder", ofSpirv, "llvm.srem", Rename, "llvm.urem"},
    {"sign-extension", ofSpirv, "llvm.zext", Rename, "llvm.sext"},
    {"signed-from-float", ofSpirv, "llvm.fptoui", Rename, "llvm.fptosi"},
    {"signed-minimum", ofSpirv, "llvm.intr.umin", Rename, "llvm.intr.smin"},
    {"ties-away", ofSpirv, "llvm.intr.roundeven", Rename, "llvm.intr.round"},
    {"dropped-field-mask", ofSpirv, "llvm.and", Bypass},
    {"shift-one-too-far", ofSpirv, "llvm.lshr", Bump, "", 1},
    {"next-lane", ofSpirv, "llvm.extractelement", Bump, "", 1},
    {"poison-on-zero", ofSpirv, "llvm.intr.ctlz", Set, "is_zero_poison=true"},

    {"inclusive-index-compare", ofTosa, "arith.cmpi", Neighbour, "predicate", 4},
    {"swapped-difference", ofTosa, "arith.subf", Swap},
    {"unsigned-extension", ofTosa, "arith.extsi", Rename, "arith.extui"},
    {"unsigned-rescale-shift", ofTosa, "arith.shrsi", Rename, "arith.shrui"},
    {"unsigned-cast", ofTosa, "arith.sitofp", Rename, "arith.uitofp"},
    {"ignored-nan", ofTosa, "arith.maximumf", Rename, "arith.maxnumf"},
    {"dropped-upper-clamp", ofTosa, "arith.minsi", Bypass},
    {"dropped-rounding", ofTosa, "math.roundeven", Bypass},
    {"bound-one-too-high", ofTosa, "arith.minui", Bump, "", 1},
    {"skipped-first-trip", ofTosa, "scf.for", Bump},
    {"zero-identity", ofTosa, "linalg.fill", FillWithZero},
    {"one-identity", ofTosa, "linalg.fill", FillWithOne},
    {"narrow-integer-sum", ofTosa, "arith.addi", NarrowAccumulator},
    {"narrow-float-sum", ofTosa, "arith.addf", NarrowAccumulator},

    {"unmasked-store", ofSparse, "vector.maskedstore", Unmask, "", 2},
    {"mask-one-too-long", ofSparse, "vector.create_mask", Bump},
    {"dropped-lane-select", ofSparse, "arith.select", Bypass, "", 1},
    {"load-from-next", ofSparse, "vector.maskedload", Bump, "", 1},
    {"lanes-multiplied", ofSparse, "vector.reduction", Set, "kind=#vector.kind<mul>"},
    {"signed-coordinates", ofSparse, "arith.extui", Rename, "arith.extsi"},
});

/// The passes after which `fault` is planted. They are Lockstep's, so that it is the only one.
inline std::string passesFor(const Fault &fault) {
  if (fault.lowering == ofSparse)
    return "sparse-reinterpret-map,sparsification,lockstep-sparse-vectorize{vl=4}";
  return "lockstep-" + fault.lowering.str();
}

} // namespace lockstep::faults
