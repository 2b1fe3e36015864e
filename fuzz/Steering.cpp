#include "fuzz/Steering.h"

#include "fuzz/Choices.h"
#include "fuzz/KernelTraits.h"
#include "fuzz/Vocabulary.h"
#include "reference/Values.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"
#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/xxhash.h"

#include <bitset>

using namespace mlir;

namespace lockstep {
namespace {

/// One program in this many retries one feature in `featuresPerRetry`.
constexpr unsigned programsPerRetry = 8;
constexpr unsigned featuresPerRetry = 12;

/// Marks a kind that is no hash, but a kernel's traits.
constexpr Feature kernelMark = 1U << 31;

/// The two greatest values are reserved by `DenseSet`.
Feature hashOf(uint64_t a, uint64_t b) { return Feature(Choices::derive(a, b) >> 33); }
Feature hashOf(StringRef name) { return hashOf(llvm::xxh3_64bits(name), 0); }

bool isConstant(Value value) { return matchPattern(value, m_Constant()); }

/// `feature`, mixed with the names of the flags that `op` has, such as `exact`.
Feature withFlags(Feature feature, Operation *op) {
  for (StringAttr name : op->getName().getAttributeNames())
    if (isa_and_nonnull<UnitAttr>(op->getInherentAttr(name).value_or(nullptr)))
      feature = hashOf(feature, hashOf(name));
  return feature;
}

Feature formOf(Operation *op, Feature kind) {
  if (op->getNumRegions() > 0 || llvm::none_of(op->getOperandTypes(), llvm::IsaPred<TensorType>))
    return kind;
  std::bitset<3> traits;
  for (Value operand : op->getOperands()) {
    auto tensor = dyn_cast<RankedTensorType>(operand.getType());
    if (!tensor || tensor.getRank() == 0)
      continue;
    bool isParameter = tensor.getRank() == 1 && operand != op->getOperand(0);
    traits[0] = traits[0] || tensor.isDynamicDim(0);
    traits[1] = traits[1] || ShapedType::isDynamicShape(tensor.getShape().drop_front());
    traits[2] = traits[2] || (isParameter && !isConstant(operand));
  }
  Feature form = hashOf(kind, traits.to_ulong());
  for (NamedAttribute attribute : op->getAttrDictionary())
    if (!isa<BuiltinDialect>(attribute.getValue().getDialect()))
      form = hashOf(form, hashOf(toText(attribute.getValue())));
  return form;
}

} // namespace

Type subjectOf(Operation *op) {
  Type fallback = NoneType::get(op->getContext());
  if (op->getNumRegions() > 0)
    return op->getNumResults() ? op->getResult(0).getType() : fallback;
  for (Type type : op->getOperandTypes()) {
    Type element = getElementTypeOrSelf(type);
    if (element.isIntOrIndexOrFloat() && !element.isInteger(1))
      return type;
    fallback = isa<NoneType>(fallback) ? type : fallback;
  }
  return op->getNumOperands() == 0 && op->getNumResults() ? op->getResult(0).getType() : fallback;
}

bool isOfKind(Feature kind, Feature known) {
  return known & kernelMark ? (kind & known) == known : kind == known;
}

Target::Target(Operation *scope, bool isForSpirv) {
  spirv::TargetEnvAttr environment = spirv::lookupTargetEnv(scope);
  // The default has 32-bit types only.
  hasEnvironment = environment || isForSpirv;
  if (!environment)
    return;
  using enum spirv::Capability;
  for (spirv::Capability has : environment.getCapabilities()) {
    isKernel |= has == Kernel;
    integerWidths |= has == Int8 ? 8 : has == Int16 ? 16 : has == Int64 ? 64 : 0;
    floatWidths |= has == Float16 ? 16 : has == Float64 ? 64 : 0;
  }
}

bool Target::lacks(Type element) const {
  if (!hasEnvironment || !element.isIntOrFloat() || element.isInteger(1))
    return false;
  unsigned width = element.getIntOrFloatBitWidth();
  return element.isBF16() || !llvm::isPowerOf2_32(width) ||
         !((element.isInteger() ? integerWidths : floatWidths) & width);
}

Feature Target::featureOf(Type element) const {
  if (auto integer = dyn_cast<IntegerType>(element))
    return hashOf(integer.getWidth(), 2 * integer.getSignedness() + lacks(element));
  return hashOf(hashOf(element.getAbstractType().getName()), lacks(element));
}

std::string Target::variantOf(Operation *op) const {
  if (auto function = dyn_cast<spirv::FuncOp>(op))
    return spirv::stringifyFunctionControl(function.getFunctionControl());
  if (op->getNumRegions() > 0)
    return op->getNumResults() ? "with results" : "";
  Type from = getElementTypeOrSelf(subjectOf(op));
  Type to = op->getNumResults() ? getElementTypeOrSelf(op->getResult(0)) : from;
  if (from.isInteger(1) || (to.isInteger(1) && op->getNumOperands() == 1 && from.isIntOrIndex()))
    return "i1";
  return lacks(from) || lacks(to) ? "emulated" : "";
}

Features Target::featuresOf(Operation *op) const {
  Type from = subjectOf(op);
  Type to = op->getNumResults() ? op->getResult(0).getType() : from;
  auto vector = dyn_cast<VectorType>(from);
  uint64_t lanes = vector ? vector.getNumElements() : 0;
  Features features = {
      hashOf(op->getName().getStringRef()),
      {featureOf(getElementTypeOrSelf(from)), featureOf(getElementTypeOrSelf(to)),
       hashOf(from.isIntOrIndexOrFloat() ? 0 : hashOf(from.getAbstractType().getName()),
              lanes + 1000)}};
  std::optional<KernelTraits> traits = traitsOf(op);
  // An op on constants meets a folder, and not the pattern that others of its name meet.
  bool folds = op->getNumOperands() > 0 && op->getNumRegions() == 0 &&
               llvm::all_of(op->getOperands(), isConstant);
  bool narrowsToBit = op->getNumOperands() == 1 && getElementTypeOrSelf(to).isInteger(1);
  features.kind =
      traits
          ? kernelMark | *traits
          : hashOf(features.op, llvm::xxh3_64bits(variantOf(op)) + folds + (narrowsToBit ? 2 : 0));
  Feature flagged = withFlags(isKernel ? hashOf(features.kind, 1) : features.kind, op);
  features.form = formOf(op, flagged);
  auto predicate =
      op->getPropertiesStorageSize() ? op->getAttrOfType<IntegerAttr>("predicate") : nullptr;
  uint64_t mode = predicate ? predicate.getInt() + 1 : 0;
  features.opOnTypes = hashOf(uint64_t(flagged) << 32 | mode << 1 | (lanes > 0),
                              uint64_t(features.types[0]) << 32 | features.types[1]);
  // Such as a shift's count.
  if (Type last = op->getNumOperands() > 1 ? op->getOperands().back().getType() : from;
      last != from)
    features.opOnTypes = hashOf(features.opOnTypes, featureOf(getElementTypeOrSelf(last)));
  // A vector of one, a constant tensor, or one condition for all lanes.
  if (lanes == 1 ||
      (op->getNumOperands() == 0 ? isa<TensorType>(from)
                                 : lanes > 0 && !isa<VectorType>(op->getOperandTypes().front())))
    features.opOnTypes = hashOf(features.opOnTypes, lanes == 1);
  return features;
}

Steering::Steering(const FeatureSet &avoided, uint64_t seed, const Vocabulary *vocabulary)
    : avoided(&avoided), vocabulary(vocabulary) {
  if (Choices choices(seed); choices.below(programsPerRetry) == 0)
    salt = choices.bits();
}

bool Steering::avoidsKind(Feature kind) const {
  if (!avoided || !(kind & kernelMark))
    return avoids(kind);
  return llvm::any_of(*avoided, [&](Feature known) { return isOfKind(kind, known); });
}

bool Steering::retries(Feature feature) const {
  // What is avoided itself was declined, which is far less likely to hide a fault than a finding
  // is.
  unsigned odds = featuresPerRetry * (avoids(feature) ? 3 : 1);
  return salt && Choices::derive(*salt, feature) % odds == 0;
}

bool Steering::allowsOp(StringRef name) const {
  Feature op = hashOf(name);
  return (!avoids(op) || retries(op)) && isWanted(name);
}

bool Steering::allows(Operation *op, const Target &target) const {
  return (!vocabulary || vocabulary->admits(op)) && allows(target.featuresOf(op));
}

bool Steering::allowsType(Type element, const Target &target) const {
  return allowsType(target.featureOf(element)) && isWanted(element);
}

bool Steering::isWanted(StringRef op) const { return !vocabulary || vocabulary->hasOp(op); }

bool Steering::isWanted(Type element) const { return !vocabulary || vocabulary->hasType(element); }

bool Steering::isNarrow() const { return vocabulary && vocabulary->isNarrow(); }

bool Steering::allows(const Features &features) const {
  bool isOpAvoided = avoids(features.op) || avoidsKind(features.kind) || avoids(features.form) ||
                     avoids(features.opOnTypes);
  return (!isOpAvoided || retries(features.op)) &&
         llvm::all_of(features.types, [&](Feature type) { return allowsType(type); });
}

} // namespace lockstep
