#include "fuzz/gate/Cells.h"

#include "backends/Context.h"
#include "fuzz/reduce/Step.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVTypes.h"
#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using llvm::hash_code;
using llvm::hash_combine;

namespace lockstep {
namespace {

/// Negative, 0, 1 or more.
int classOf(int64_t number) { return int(std::clamp<int64_t>(number, -1, 2)); }

/// Which of those classes occur.
template <typename Numbers>
unsigned classesOf(const Numbers &numbers) {
  unsigned classes = 0;
  for (int64_t number : numbers)
    classes |= 1U << (classOf(number) + 1);
  return classes;
}

DenseElementsAttr elementsOf(Value value) {
  if (matchPattern(value, m_Constant()))
    for (NamedAttribute attribute : value.getDefiningOp()->getAttrDictionary())
      if (auto elements = dyn_cast<DenseElementsAttr>(attribute.getValue()))
        return elements;
  return {};
}

/// The ways in which one op can differ from another of its name. They are hashes within a context.
class Aspects {
public:
  Aspects(Operation *op, const Target &target, hash_code environment)
      : target(target), environment(environment) {
    types = hash_combine(op->getName().getAsOpaquePointer(), op->getNumResults() > 0);
    if (op->getNumRegions() == 0)
      for (Type type : llvm::concat<Type>(op->getOperandTypes(), op->getResultTypes()))
        types = hash_combine(types, kindOf(type));
    else if (op->getNumResults() > 0)
      types = hash_combine(types, kindOf(op->getResult(0).getType()));
    readAttributes(op);
    if (op->getNumRegions() == 0)
      readOperands(op);
  }

  /// An op is swept if any of these is new.
  SmallVector<hash_code> keys(Operation *op) const {
    SmallVector<hash_code> keys = {
        hash_combine(0, types, modes, environment), hash_combine(1, types, modes, constants),
        hash_combine(2, types, modes, parameters), hash_combine(3, types, modes, form)};
    // What a kernel computes, and what it runs over.
    for (Region &region : op->getRegions())
      region.walk([&](Operation *inner) {
        Aspects within(inner, target, environment);
        if (isInKernel(inner))
          keys.push_back(hash_combine(4, modes, within.types, within.modes));
      });
    for (Type type : op->getOperandTypes())
      if (auto encoding = sparse_tensor::getSparseTensorEncoding(type)) {
        keys.push_back(hash_combine(5, modes, encoding.withoutBitWidths()));
        keys.push_back(hash_combine(6, environment, encoding.withoutBitWidths()));
        keys.push_back(
            hash_combine(7, encoding.getPosWidth(), encoding.getCrdWidth(), environment));
      }
    return keys;
  }

private:
  /// Integers of odd widths count as one type for each power of two above them.
  hash_code kindOf(Type type) const {
    Type element = getElementTypeOrSelf(type);
    if (!element.isIntOrIndexOrFloat())
      return hash_combine(element.getTypeID());
    if (element.isInteger() && !llvm::isPowerOf2_32(element.getIntOrFloatBitWidth()))
      return hash_combine(llvm::bit_width(element.getIntOrFloatBitWidth()), target.lacks(element));
    return hash_combine(element, target.lacks(element));
  }

  void readAttributes(Operation *op) {
    for (NamedAttribute named : op->getAttrDictionary()) {
      Attribute value = named.getValue();
      auto integer = dyn_cast<IntegerAttr>(value);
      if (auto list = dyn_cast<DenseI64ArrayAttr>(value))
        parameters = hash_combine(parameters, classesOf(list.asArrayRef()));
      else if (integer && !isa<BoolAttr>(value) && named.getName() != "predicate")
        parameters = hash_combine(parameters, integer.getValue().isZero());
      else if (isa<BoolAttr, IntegerAttr, UnitAttr, TypeAttr>(value) ||
               named.getName() == "iterator_types" ||
               value.getDialect().getNamespace() != "builtin")
        modes = hash_combine(modes, named.getName(), value);
    }
  }

  void readOperands(Operation *op) {
    for (Value operand : op->getOperands()) {
      bool isConstant = matchPattern(operand, m_Constant());
      DenseElementsAttr elements = elementsOf(operand);
      // Only a shape has elements and no shaped type.
      if (elements && !isa<ShapedType>(operand.getType()))
        parameters = hash_combine(parameters, classesOf(elements.getValues<int64_t>()));
      else
        constants = hash_combine(constants, isConstant, bool(elements),
                                 elements && elements.isSplat() && elements.size() > 1);
    }
    auto shaped =
        op->getNumOperands() ? dyn_cast<ShapedType>(op->getOperand(0).getType()) : nullptr;
    if (shaped && shaped.hasRank())
      form = hash_combine(shaped.getTypeID(), shaped.hasStaticShape(), shaped.getRank() == 0,
                          std::min<int64_t>(llvm::count(shaped.getShape(), 1), 3));
  }

  const Target &target;
  hash_code environment;
  hash_code types = 0;
  /// Predicates, flags and other attributes with few values.
  hash_code modes = 0;
  /// Which operands are constants.
  hash_code constants = 0;
  /// Pads, strides, offsets and the like, by `classOf`.
  hash_code parameters = 0;
  hash_code form = 0;
};

/// What of the target matters besides the types that it has.
hash_code environmentOf(const Sequence::Item &item) {
  spirv::TargetEnvAttr target = spirv::lookupTargetEnv(*item.program.module);
  if (!target)
    return llvm::hash_value(item.preset->whole.empty() ? "" : item.pipeline);
  return hash_combine(llvm::is_contained(target.getCapabilities(), spirv::Capability::Kernel),
                      target.getExtensionsAttr());
}

/// `op` alone; or, if it reads memory, with the ops that lead up to it.
std::optional<Program> extract(const Program &program, Operation *op, Trace &trace) {
  auto isPointer = llvm::IsaPred<spirv::PointerType>;
  Edits edits = narrowTo(op);
  if (edits.empty() || llvm::any_of(op->getResultTypes(), isPointer))
    return std::nullopt;
  return applyEdits(program, trace,
                    llvm::any_of(op->getOperandTypes(), isPointer) ? edits.back() : edits.front(),
                    /*keepsDeadOps=*/false);
}

} // namespace

std::vector<Case> cellsOf(const Sequence &sequence, const Backends &backends) {
  std::unique_ptr<MLIRContext> context = makeContext();
  const Preset &preset = sequence.presetAt(0);
  std::vector<Case> cells;
  llvm::DenseSet<hash_code> seen;
  for (uint64_t index = 0; index < preset.sweptPrograms; ++index) {
    Sequence::Item item = sequence.at(index, {}, context.get());
    Target target(*item.program.module);
    hash_code environment = environmentOf(item);
    // A function with an unusual attribute is a case by itself, and no place for other cases.
    std::string host = target.variantOf(item.program.function());
    bool isPlain = host.empty() || host == "None";
    Trace trace(item.program);
    for (Operation &op : item.program.function().getFunctionBody().getOps()) {
      if (!isComputation(&op))
        continue;
      SmallVector<hash_code> keys = isPlain ? Aspects(&op, target, environment).keys(&op)
                                            : SmallVector<hash_code>{llvm::hash_value(host)};
      if (llvm::all_of(keys, [&](hash_code key) { return seen.contains(key); }))
        continue;
      std::optional<Program> alone = extract(item.program, &op, trace);
      if (!alone)
        continue;
      seen.insert_range(keys);
      Case &cell = cells.emplace_back(*alone, preset.whole.empty()
                                                  ? sequence.pipelines.forProgram(preset, *alone)
                                                  : item.pipeline);
      cell.seed = Choices::derive(item.seed, cells.size());
      // No other program makes up for an input that a cell lacks.
      cell.inputs = preset.inputs * 4 / 3;
      cell.backends = backends;
      cell.backends[Vulkan] &= cells.size() % preset.programsPerShader == 0;
      cell.optimizes = false;
    }
  }
  return cells;
}

} // namespace lockstep
