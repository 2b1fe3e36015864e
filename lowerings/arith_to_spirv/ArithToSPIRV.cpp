#include "lowerings/arith_to_spirv/ArithToSPIRV.h"

#include "lowerings/Passes.h"
#include "lowerings/arith_to_spirv/NoWrap.h"
#include "lowerings/arith_to_spirv/Rules.h"
#include "lowerings/common/Conversion.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVDialect.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;

namespace lockstep {

using namespace arith_to_spirv;

namespace {

/// Returns the representation of a scalar that MLIR's converter does not know or gets wrong.
std::optional<Type> convertOddScalar(const SPIRVTypeConverter &converter, Type type) {
  const SPIRVConversionOptions &options = converter.getOptions();
  // MLIR holds an 8-bit float in an i8 even if the target has none.
  if (isa<FloatType>(type) && elementWidth(type) == 8 && options.emulateUnsupportedFloatTypes)
    return converter.convertType(IntegerType::get(type.getContext(), 8));
  if (!type.isSignlessInteger() || llvm::isPowerOf2_32(elementWidth(type)))
    return std::nullopt;
  unsigned width = elementWidth(type);
  if (width > 0 && width < 32 && options.emulateLT32BitScalarTypes)
    return IntegerType::get(type.getContext(), 32);
  if (width > 32 && width < 64 && converter.allows(spirv::Capability::Int64))
    return IntegerType::get(type.getContext(), 64);
  return Type();
}

std::optional<Type> convertOddType(const SPIRVTypeConverter &converter, Type type) {
  Type scalar = getElementTypeOrSelf(type);
  std::optional<Type> element = convertOddScalar(converter, scalar);
  bool isTensor = isa<TensorType>(type);
  if (!element && isTensor && scalar.isSignlessInteger() && elementWidth(scalar) < 8)
    element = converter.convertType(scalar);
  if (!element || !(type == scalar || isTensor || isa<VectorType>(type)))
    return std::nullopt;
  if (!*element || type == scalar)
    return element;

  auto shaped = cast<ShapedType>(type);
  if (element->isInteger(1) && shaped.hasStaticShape() && shaped.getNumElements() > 0)
    return spirv::ArrayType::get(*element, shaped.getNumElements());
  return element->isInteger(1) ? Type() : converter.convertType(shaped.clone(*element));
}

/// What a run needs for one target environment.
struct Conversion {
  Conversion(spirv::TargetEnvAttr environment, const SPIRVConversionOptions &options)
      : converter(environment, options), target(*environment.getContext()) {
    populateArithToSPIRVTypeConversion(converter);
    RewritePatternSet set(environment.getContext());
    lockstep::populateArithToSPIRVPatterns(converter, set);
    patterns = std::move(set);
    target.addIllegalDialect<arith::ArithDialect>();
    target.addLegalDialect<spirv::SPIRVDialect>();
  }

  SPIRVTypeConverter converter;
  ConversionTarget target;
  FrozenRewritePatternSet patterns;
};

class ArithToSPIRVPass : public PassWrapper<ArithToSPIRVPass, OperationPass<>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ArithToSPIRVPass)

  explicit ArithToSPIRVPass(const ArithToSPIRVPassOptions &options) {
    emulateLT32BitScalarTypes = options.emulateLT32BitScalarTypes;
    emulateUnsupportedFloatTypes = options.emulateUnsupportedFloatTypes;
    use64bitIndex = options.use64bitIndex;
  }
  /// A copy may run on another thread, so it starts a cache of its own.
  ArithToSPIRVPass(const ArithToSPIRVPass &other) : PassWrapper(other) {}

  StringRef getName() const override { return "LockstepArithToSPIRV"; }
  StringRef getArgument() const override { return "lockstep-arith-to-spirv"; }
  StringRef getDescription() const override { return "Convert Arith dialect to SPIR-V dialect"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, spirv::SPIRVDialect>();
  }

  LogicalResult initialize(MLIRContext *) override {
    conversions.clear();
    return success();
  }

  void runOnOperation() override {
    dropOverflowFlagsInCallees(getOperation());
    for (const auto &[environment, ops] : groupByEnvironment()) {
      const Conversion &conversion = conversionFor(environment);
      if (failed(convertWithoutFolding(ops, conversion.target, conversion.patterns)))
        return signalPassFailure();
    }
  }

private:
  /// Finds the arith ops, with the target environment of the nearest module that has one.
  llvm::MapVector<spirv::TargetEnvAttr, SmallVector<Operation *>> groupByEnvironment() {
    llvm::MapVector<spirv::TargetEnvAttr, SmallVector<Operation *>> groups;
    Block *block = nullptr;
    spirv::TargetEnvAttr environment;
    getOperation()->walk([&](Operation *op) {
      if (!isa_and_present<arith::ArithDialect>(op->getDialect()))
        return;
      if (std::exchange(block, op->getBlock()) != op->getBlock() || !environment)
        environment = spirv::lookupTargetEnvOrDefault(op);
      groups[environment].push_back(op);
    });
    return groups;
  }

  const Conversion &conversionFor(spirv::TargetEnvAttr environment) {
    std::unique_ptr<const Conversion> &conversion = conversions[environment];
    if (!conversion) {
      SPIRVConversionOptions options;
      options.emulateLT32BitScalarTypes = emulateLT32BitScalarTypes;
      options.emulateUnsupportedFloatTypes = emulateUnsupportedFloatTypes;
      options.use64bitIndex = use64bitIndex;
      conversion = std::make_unique<const Conversion>(environment, options);
    }
    return *conversion;
  }

  Option<bool> emulateLT32BitScalarTypes{
      *this, "emulate-lt-32-bit-scalar-types",
      llvm::cl::desc("Hold narrow scalars that the target lacks in 32-bit ones"),
      llvm::cl::init(true)};
  Option<bool> emulateUnsupportedFloatTypes{*this, "emulate-unsupported-float-types",
                                            llvm::cl::desc("Hold 8-bit floats in integers"),
                                            llvm::cl::init(true)};
  Option<bool> use64bitIndex{*this, "use-64bit-index",
                             llvm::cl::desc("Use 64-bit integers to convert index types"),
                             llvm::cl::init(false)};
  DenseMap<spirv::TargetEnvAttr, std::unique_ptr<const Conversion>> conversions;
};

} // namespace

void populateArithToSPIRVTypeConversion(SPIRVTypeConverter &converter) {
  converter.addConversion([&converter](Type type) { return convertOddType(converter, type); });
  // MLIR's own way back to a source type crashes when it is handed an `index` that was cast
  // already.
  converter.addSourceMaterialization(
      [](OpBuilder &builder, Type type, ValueRange values, Location location) {
        if (auto cast = values.front().getDefiningOp<UnrealizedConversionCastOp>();
            cast && values.front().getType().isIndex())
          values = cast.getInputs();
        return UnrealizedConversionCastOp::create(builder, location, type, values).getResult(0);
      });
}

void populateArithToSPIRVPatterns(const SPIRVTypeConverter &converter,
                                  RewritePatternSet &patterns) {
  for (Rules rules : {castRules(), compareRules(), constantRules(), floatRules(), integerRules()})
    addRules(rules, converter, patterns);
}

std::unique_ptr<Pass> createArithToSPIRVPass(const ArithToSPIRVPassOptions &options) {
  return std::make_unique<ArithToSPIRVPass>(options);
}

} // namespace lockstep
