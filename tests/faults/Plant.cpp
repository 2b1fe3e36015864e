#include "tests/faults/Plant.h"

#include "tests/faults/Catalogue.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/Pass.h"

using namespace mlir;

namespace lockstep::faults {
namespace {

TypedAttr oneOf(Type type) { return Builder(type.getContext()).getOneAttr(type); }

Value plusOne(OpBuilder &builder, Value value, bool isLlvm) {
  Location here = value.getLoc();
  TypedAttr one = oneOf(value.getType());
  if (isLlvm)
    return LLVM::AddOp::create(builder, here, value, LLVM::ConstantOp::create(builder, here, one));
  return arith::AddIOp::create(builder, here, value, arith::ConstantOp::create(builder, here, one));
}

void narrow(OpBuilder &builder, Operation *op) {
  Value sum = op->getResult(0);
  Type type = sum.getType();
  bool accumulates = llvm::any_of(op->getOperands(), [&](Value operand) {
    return isa<BlockArgument>(operand) && operand == op->getBlock()->getArguments().back();
  });
  if (!accumulates || !type.isIntOrFloat() || type.getIntOrFloatBitWidth() <= 16)
    return;
  builder.setInsertionPointAfter(op);
  auto cast = [&](StringRef name, Value value, Type to) {
    return builder.create(OperationState(op->getLoc(), name, value, to, {}));
  };
  bool isFloat = type.isFloat();
  Operation *cut = cast(isFloat ? "arith.truncf" : "arith.trunci", sum,
                        isFloat ? Type(builder.getF16Type()) : builder.getI16Type());
  sum.replaceAllUsesExcept(
      cast(isFloat ? "arith.extf" : "arith.extsi", cut->getResult(0), type)->getResult(0), cut);
}

void rename(OpBuilder &builder, Operation *op, StringRef name) {
  OperationState state(op->getLoc(), name, op->getOperands(), op->getResultTypes(), op->getAttrs());
  Operation *renamed = builder.create(state);
  // The other op may not take these types.
  ScopedDiagnosticHandler quiet(op->getContext(), [](Diagnostic &) {});
  if (failed(verify(renamed)))
    return renamed->erase();
  op->replaceAllUsesWith(renamed);
  op->erase();
}

void plant(const Fault &fault, Operation *op) {
  OpBuilder builder(op);
  unsigned at = fault.number;
  auto setToConstant = [&](TypedAttr value) {
    op->setOperand(at, arith::ConstantOp::create(builder, op->getLoc(), value));
  };
  switch (fault.change) {
  case Rename:
    return rename(builder, op, fault.text);
  case Swap:
    return op->setOperands(at, 2, {op->getOperand(at + 1), op->getOperand(at)});
  case Bypass:
    op->replaceAllUsesWith(ValueRange(op->getOperand(at)));
    return op->erase();
  case Bump:
    return op->setOperand(
        at, plusOne(builder, op->getOperand(at), isa<LLVM::LLVMDialect>(op->getDialect())));
  case Unmask:
    if (Type type = op->getOperand(at).getType(); getElementTypeOrSelf(type).isInteger(1))
      setToConstant(oneOf(type));
    return;
  case Neighbour:
    if (op->getAttrOfType<IntegerAttr>(fault.text).getInt() == at)
      op->setAttr(fault.text, builder.getI64IntegerAttr(at ^ 1));
    return;
  case Set:
    return op->setAttr(fault.text.split('=').first,
                       parseAttribute(fault.text.split('=').second, op->getContext()));
  case FillWithZero:
    if (matchPattern(op->getOperand(0), m_Constant()))
      setToConstant(builder.getZeroAttr(op->getOperand(0).getType()));
    return;
  case FillWithOne:
    if (matchPattern(op->getOperand(0), m_Zero()) ||
        matchPattern(op->getOperand(0), m_AnyZeroFloat()))
      setToConstant(oneOf(op->getOperand(0).getType()));
    return;
  case NarrowAccumulator:
    return narrow(builder, op);
  }
}

struct PlantPass : PassWrapper<PlantPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PlantPass)

  PlantPass() = default;
  PlantPass(const PlantPass &other) : PassWrapper(other) {}

  StringRef getArgument() const override { return "plant"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect>();
  }

  void runOnOperation() override {
    const Fault *fault =
        llvm::find_if(catalogue, [&](const Fault &each) { return each.name == name; });
    if (fault == catalogue.end()) {
      getOperation()->emitError("there is no fault '" + name + "'");
      return signalPassFailure();
    }
    SmallVector<Operation *> sites;
    getOperation()->walk([&](Operation *op) {
      if (op->getName().getStringRef() == fault->op)
        sites.push_back(op);
    });
    for (Operation *op : sites)
      plant(*fault, op);
  }

  Option<std::string> name{*this, "fault", llvm::cl::desc("A name from the catalogue")};
};

} // namespace

void registerPlantPass() { PassRegistration<PlantPass>(); }

} // namespace lockstep::faults
