// LLVM's intrinsics that reduce a vector, or move some of its lanes to or from memory.
#include "reference/OpTable.h"
#include "reference/llvm/Image.h"
#include "reference/scalar/Moves.h"
#include "reference/scalar/Reductions.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;

namespace lockstep {
namespace {

/// The vector is the last operand, after the start value if there is one.
Semantics reduction(StringRef kind) {
  return [kind](Decoder &decoder) {
    ValueRange operands = decoder.op->getOperands();
    reductions::reduce(decoder, kind, operands.back(), operands.size() > 1 ? operands[0] : Value());
  };
}

/// A store's operands are the value, the address and the mask; a load's are the address, the mask
/// and perhaps what inactive lanes get. The address is a vector for a gather or a scatter. If the
/// elements are padded, LLVM's back ends step over the padding, though a plain access does not.
void transfer(Decoder &decoder) {
  Operation *op = decoder.op;
  bool isStore = op->getNumResults() == 0;
  Value vector = isStore ? op->getOperand(0) : op->getResult(0);
  Scalar scalar = decoder.layout.scalarOf(vector.getType());
  if (scalar.size() != 1)
    return decoder.unsupported("elements of more than 64 bits");
  decoder.emit([isStore, lanes = decoder.slot(vector), address = decoder.operand(isStore).data,
                isScattered = isa<VectorType>(op->getOperand(isStore).getType()),
                mask = decoder.operand(isStore + 1).data,
                passed = !isStore && op->getNumOperands() > 2 ? decoder.operand(2).data : nullptr,
                alignment = op->getAttrOfType<IntegerAttr>("alignment").getValue().getZExtValue(),
                image = Image(decoder.layout, scalar.type),
                bytes = extentOf(decoder.layout, scalar.type).size,
                oneExecution = decoder.environment.oneExecution](Machine &machine) {
    for (size_t lane = 0; lane < lanes.size; ++lane) {
      if (mask[lane].isPoison())
        return machine.undefined("a mask is poison");
      if (!mask[lane].word) {
        if (!isStore)
          lanes.data[lane] = passed ? passed[lane] : Element::poison();
        continue;
      }
      Element pointer = address[isScattered ? lane : 0];
      checkAlignment(machine, pointer, alignment);
      pointer.word += isScattered ? 0 : lane * bytes;
      Element *memory = machine.access(pointer, image.size());
      if (!memory)
        return;
      if (isStore)
        image.write(lanes.data + lane, memory, oneExecution);
      else
        image.read(memory, lanes.data + lane);
    }
  });
}

} // namespace

void defineLlvmVectors(OpTable &table) {
  table.define("llvm.intr.", readLlvmRules,
               {
                   {"stepvector", moves::step},
                   {"masked.load", transfer},
                   {"masked.store", transfer},
                   {"masked.gather", transfer},
                   {"masked.scatter", transfer},
                   {"vector.reduce.add", reduction("add")},
                   {"vector.reduce.mul", reduction("mul")},
                   {"vector.reduce.and", reduction("and")},
                   {"vector.reduce.or", reduction("or")},
                   {"vector.reduce.xor", reduction("xor")},
                   {"vector.reduce.smin", reduction("minsi")},
                   {"vector.reduce.smax", reduction("maxsi")},
                   {"vector.reduce.umin", reduction("minui")},
                   {"vector.reduce.umax", reduction("maxui")},
                   {"vector.reduce.fadd", reduction("add")},
                   {"vector.reduce.fmul", reduction("mul")},
                   {"vector.reduce.fmin", reduction("minnumf")},
                   {"vector.reduce.fmax", reduction("maxnumf")},
                   {"vector.reduce.fminimum", reduction("minimumf")},
                   {"vector.reduce.fmaximum", reduction("maximumf")},
               });
}

} // namespace lockstep
