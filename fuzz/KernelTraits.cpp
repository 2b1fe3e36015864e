#include "fuzz/KernelTraits.h"

#include "oracles/Program.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::sparse_tensor;

namespace lockstep {
namespace {

/// From the one that says most about a fault to the one that says least.
enum Trait : unsigned {
  Position,
  OutputTwice,
  InputTwice,
  Fold,
  Compare,
  Reduce,
  Filter,
  Division,
  Binary,
  Unary,
  Select,
  Zero,
  Affine,
  Interleaved,
  Padded,
  Structured,
  Blocks,
  Loose,
  SoA,
  NarrowFloat,
  SparseOutput,
  Update,
  Union,
  SeveralSparse,
  SeveralDense,
  Permuted,
  Reduction
};

constexpr std::array names = {
    "position",      "output-twice", "input-twice",   "fold",       "compare", "reduce",
    "filter",        "division",     "binary",        "unary",      "select",  "zero",
    "affine",        "coo",          "padded",        "structured", "blocks",  "loose",
    "soa",           "narrow-float", "sparse-output", "update",     "union",   "several-sparse",
    "several-dense", "permuted",     "reduction"};
static_assert(names.size() == Reduction + 1 && names.size() <= 30);

class Survey {
public:
  explicit Survey(linalg::LinalgOp kernel) : kernel(kernel) {
    for (OpOperand &operand : kernel->getOpOperands())
      addOperand(operand);
    for (Operation &op : kernel.getBlock()->without_terminator())
      addOp(&op);
    kernel.getBlock()->walk([&](Operation *op) {
      StringRef name = op->getName().getStringRef();
      note(Division, name.starts_with("arith.div") || name.starts_with("arith.rem"));
    });
    note(Reduction, kernel.getNumReductionLoops() > 0);
    note(SeveralSparse, sparseInputs > 1);
    note(SeveralDense, denseInputs > 1);
  }

  KernelTraits traits = 0;

private:
  void note(Trait trait, bool holds) { traits |= KernelTraits(holds) << trait; }

  void addOperand(OpOperand &operand) {
    Type element = getElementTypeOrSelf(operand.get());
    unsigned width = element.isIntOrFloat() ? element.getIntOrFloatBitWidth() : 32;
    note(Padded, width < 8 || !llvm::isPowerOf2_32(width));
    note(NarrowFloat, isa<FloatType>(element) && width < 32);
    note(Affine, !kernel.getMatchingIndexingMap(&operand).isProjectedPermutation());

    BlockArgument argument = kernel.getMatchingBlockArgument(&operand);
    bool isOutput = kernel.isDpsInit(&operand);
    note(isOutput ? OutputTwice : InputTwice, argument.hasNUsesOrMore(2));
    note(Update, isOutput && !argument.use_empty() && kernel.getNumReductionLoops() == 0);
    SparseTensorEncodingAttr encoding = getSparseTensorEncoding(operand.get().getType());
    (encoding ? sparseInputs : denseInputs) += !isOutput;
    if (!encoding)
      return;
    note(SparseOutput, isOutput);
    if (!isOutput)
      sparse.insert(argument);
    note(encoding.isPermutation() ? Permuted : Blocks, !encoding.isIdentity());
    for (LevelType level : encoding.getLvlTypes()) {
      note(level.isa<LevelPropNonDefault::SoA>() ? SoA : Interleaved, isSingletonLT(level));
      note(Loose, isLooseCompressedLT(level));
      note(Structured, isNOutOfMLT(level));
    }
  }

  void addOp(Operation *op) {
    StringRef name = op->getName().getStringRef();
    bool isAdditive = name.starts_with("arith.add") || name.starts_with("arith.sub") ||
                      name == "arith.ori" || name == "arith.xori";
    bool takesOutput =
        llvm::is_contained(op->getOperands(), kernel.getBlock()->getArguments().back());
    bool takesSparse =
        llvm::any_of(op->getOperands(), [&](Value each) { return sparse.contains(each); });
    if (takesSparse)
      sparse.insert_range(op->getResults());
    for (Value operand : isa<ReduceOp>(op) ? op->getOperands().drop_back() : op->getOperands()) {
      denseInputs += operand.getParentBlock() != op->getBlock();
      note(Zero, !isa<arith::CmpIOp, arith::CmpFOp, arith::SelectOp>(op) &&
                     (matchPattern(operand, m_Zero()) || matchPattern(operand, m_AnyZeroFloat())));
    }
    denseInputs += name == "linalg.index";
    note(Position, name == "linalg.index");
    note(Fold, takesOutput && !isAdditive && !isa<ReduceOp>(op));
    note(Union, takesSparse && !takesOutput && isAdditive);
    note(Compare, takesSparse && isa<arith::CmpIOp, arith::CmpFOp>(op));
    note(Select, isa<arith::SelectOp>(op));
    note(Unary, isa<UnaryOp>(op));
    note(Binary, isa<BinaryOp>(op));
    note(Filter, isa<SelectOp>(op));
    note(Reduce, isa<ReduceOp>(op));
  }

  linalg::LinalgOp kernel;
  /// The values that depend on a sparse input.
  llvm::SmallDenseSet<Value, 16> sparse;
  unsigned sparseInputs = 0;
  /// Invariants and positions count too.
  unsigned denseInputs = 0;
};

bool isProperFold(ReduceOp reduce) {
  Block &block = reduce.getRegion().front();
  Operation *fold =
      block.back().getNumOperands() == 1 ? block.back().getOperand(0).getDefiningOp() : nullptr;
  Attribute identity;
  if (!fold || !matchPattern(reduce.getIdentity(), m_Constant(&identity)) ||
      llvm::any_of(block.getArguments(), [](Value each) { return each.use_empty(); }))
    return false;
  std::optional<TypedAttr> neutral = arith::getNeutralElement(fold);
  return neutral ? *neutral == identity : isa<arith::SelectOp>(fold);
}

bool hasWholeBlocks(Type type, Attribute input) {
  SparseTensorEncodingAttr encoding = getSparseTensorEncoding(type);
  if (!encoding || encoding.isPermutation())
    return true;
  auto pinned = dyn_cast_or_null<ElementsAttr>(input);
  ArrayRef<int64_t> sizes = (pinned ? pinned.getShapedType() : cast<ShapedType>(type)).getShape();
  return llvm::all_of(encoding.getDimToLvl().getResults(), [&](AffineExpr level) {
    auto split = dyn_cast<AffineBinaryOpExpr>(level);
    auto axis = split ? dyn_cast<AffineDimExpr>(split.getLHS()) : nullptr;
    if (!axis || axis.getPosition() >= sizes.size())
      return true;
    int64_t size = sizes[axis.getPosition()];
    return ShapedType::isDynamic(size) || size % split.getRHS().getLargestKnownDivisor() == 0;
  });
}

bool isDegenerate(Operation *op) {
  if (auto reduce = dyn_cast<ReduceOp>(op))
    return !isProperFold(reduce);
  if (auto function = dyn_cast<FunctionOpInterface>(op))
    return !llvm::all_of(function.getArguments(), [&](BlockArgument each) {
      return hasWholeBlocks(each.getType(), function.getArgAttr(each.getArgNumber(), hints::input));
    });
  if (!llvm::all_of(op->getResultTypes(), [](Type type) { return hasWholeBlocks(type, {}); }))
    return true;
  auto kernel = dyn_cast<linalg::LinalgOp>(op);
  if (!kernel || !hasAnySparseOperand(op))
    return false;
  Block::BlockArgListType elements = kernel.getBlock()->getArguments();
  bool readsSparse = llvm::any_of(llvm::zip(op->getOperandTypes(), elements), [](auto pair) {
    return getSparseTensorEncoding(std::get<0>(pair)) && !std::get<1>(pair).use_empty();
  });
  return !readsSparse || (kernel.getNumReductionLoops() > 0 && elements.back().use_empty());
}

} // namespace

bool hasDegenerateKernel(Operation *root) {
  return root->walk([](Operation *op) { return WalkResult(failure(isDegenerate(op))); })
      .wasInterrupted();
}

std::optional<KernelTraits> traitsOf(Operation *op) {
  if (op->getNumRegions() != 1 || !hasAnySparseOperand(op) || !isa<linalg::LinalgOp>(op))
    return std::nullopt;
  return Survey(cast<linalg::LinalgOp>(op)).traits;
}

std::string namesOf(KernelTraits traits) {
  SmallVector<StringRef> present;
  for (auto [bit, name] : llvm::enumerate(names))
    if (traits >> bit & 1)
      present.push_back(name);
  return llvm::join(present, "-");
}

} // namespace lockstep
