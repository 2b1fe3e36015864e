#include "fuzz/generators/tosa/Dialect.h"

#include "reference/tosa/Signatures.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;

namespace lockstep::tosagen {
namespace {

unsigned featuresOf(Operation *op) {
  const tosaops::Operator *definition = tosaops::operatorNamed(op->getName().stripDialect());
  const tosaops::Signature *signature = definition ? definition->match(op) : nullptr;
  if (!signature)
    return 0;
  unsigned features = signature->profiles | signature->extensions;
  for (auto [operand, value] : llvm::zip(definition->operands, op->getOperands()))
    if (operand.isCompileTime && isa<BlockArgument>(value))
      features |= tosaops::ExtDynamic;
  return features;
}

/// At level 8K the validator takes no dynamic size, and no shape longer than the greatest rank,
/// though PAD's has two numbers for each axis.
bool fitsLevel(Type type) {
  if (auto shape = dyn_cast<tosa::shapeType>(type))
    return shape.getRank() <= tosaops::maxRank;
  return cast<TensorType>(type).hasStaticShape();
}

} // namespace

void loadDialects(MLIRContext *context) {
  context->loadDialect<func::FuncDialect, tosa::TosaDialect>();
}

Type shapeType(MLIRContext *context, size_t length) {
  return tosa::shapeType::get(context, int(length));
}

Attribute modeNamed(MLIRContext *context, StringRef spelling) {
  if (auto mode = tosa::symbolizeResizeMode(spelling))
    return tosa::ResizeModeAttr::get(context, *mode);
  if (auto mode = tosa::symbolizeRoundingMode(spelling))
    return tosa::RoundingModeAttr::get(context, *mode);
  return tosa::NanPropagationModeAttr::get(context, *tosa::symbolizeNanPropagationMode(spelling));
}

void attachTarget(ModuleOp module) {
  unsigned features = 0;
  bool hasLevel = true;
  module.walk([&](Operation *op) {
    features |= featuresOf(op);
    hasLevel &= llvm::all_of(op->getOperandTypes(), fitsLevel);
  });
  SmallVector<tosa::Profile> profiles;
  SmallVector<tosa::Extension> extensions;
  for (StringRef name : tosaops::namesOf(features)) {
    if (auto profile = tosa::symbolizeProfile(name))
      profiles.push_back(*profile);
    else
      extensions.push_back(*tosa::symbolizeExtension(name));
  }
  // MLIR cannot parse an empty list back, so each gets an entry that does no harm.
  if (profiles.empty())
    profiles.push_back(tosa::Profile::pro_int);
  if (extensions.empty())
    extensions.push_back(tosa::Extension::controlflow);
  module->setAttr(tosa::TargetEnvAttr::name,
                  tosa::TargetEnvAttr::get(module.getContext(), tosa::SpecificationVersion::V_1_0,
                                           hasLevel ? tosa::Level::eightK : tosa::Level::none,
                                           profiles, extensions));
}

} // namespace lockstep::tosagen
