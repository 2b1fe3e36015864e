// The state of `flatten`, which its files share.
#pragma once

#include "backends/vulkan/Memory.h"
#include "reference/sparse/Format.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Transforms/DialectConversion.h"

#include <deque>

namespace lockstep {

/// Builds new code for each op of the source in turn. The words of a tensor never change while it
/// can be used, so slices and reshapes share them.
class Flattener {
public:
  /// `types` gives the SPIR-V type that holds a scalar or a vector.
  /// `isSparsified` says that the program is the sparsifier's loops, whose vectors are to be
  /// unrolled.
  Flattener(ShaderBuilder &builder, Memory &memory, const mlir::TypeConverter &types,
            bool isSparsified)
      : builder(builder), memory(memory), types(types), isSparsified(isSparsified) {}

  /// The words of a sparse tensor, which are updated in place.
  struct SparseViews {
    Shape levelSizes;
    llvm::SmallVector<WordView, 0> arrays;
    WordView values;
    /// Whether it was made empty, and has a word for every position instead of arrays.
    bool isGrown = false;
  };

  /// What stands for a value of the source: a view for a tensor or a memref, parts for an unrolled
  /// vector, views for a sparse tensor, else a value.
  struct Held {
    mlir::Value value;
    WordView view;
    std::vector<Held> parts;
    const SparseViews *sparse = nullptr;

    bool isComposite() const { return sparse || !parts.empty(); }
  };
  using Helds = llvm::SmallVector<Held, 2>;

  /// Gives each variable of the module its words and its first value.
  void declareGlobals(mlir::Block &scope);
  /// Builds the code of a region with one block, and gives the operands of its terminator.
  Helds inlineRegion(mlir::Region &region, llvm::ArrayRef<Held> arguments);

  /// Once set, the code that was built is of no use.
  std::string reason;
  void decline(const llvm::Twine &why);

private:
  // Flatten.cpp
  void translate(mlir::Operation *op);
  void translateScalar(mlir::Operation *op);
  void translateCall(mlir::func::CallOp call);
  void translateIf(mlir::scf::IfOp op);
  void translateFor(mlir::scf::ForOp op);
  void translateWhile(mlir::scf::WhileOp op);
  Held heldFor(mlir::Value source);
  Helds heldFor(mlir::ValueRange sources);
  void define(mlir::ValueRange sources, llvm::ArrayRef<Held> helds);

  /// Places that carry values across control flow: a variable and the type of its value, or words.
  struct Cell {
    mlir::Value variable;
    mlir::Type type;
    WordView view;
    std::vector<Cell> parts;
    const SparseViews *sparse = nullptr;
  };
  using Cells = std::vector<Cell>;
  /// Writes all at once, making the cells if there are none yet.
  void write(Cells &cells, llvm::ArrayRef<Held> helds);
  Helds read(llvm::ArrayRef<Cell> cells);

  // TensorOps.cpp
  void translateTensor(mlir::Operation *op);
  std::optional<WordView> build(mlir::Operation *op);
  void translateLinalg(mlir::linalg::LinalgOp op);
  void translateElementwise(mlir::Operation *op);
  WordView generate(mlir::Region &region, llvm::ArrayRef<int64_t> sizes);
  WordView slice(WordView view, llvm::ArrayRef<mlir::OpFoldResult> offsets,
                 llvm::ArrayRef<mlir::OpFoldResult> sizes = {},
                 llvm::ArrayRef<mlir::OpFoldResult> strides = {});
  WordView reshape(const WordView &view, llvm::ArrayRef<int64_t> sizes);
  Shape shapeOf(llvm::ArrayRef<mlir::OpFoldResult> sizes);
  std::optional<int64_t> knownValue(mlir::OpFoldResult source);

  // BufferOps.cpp. Those that give a boolean say whether they know the op.
  bool translateLoopOp(mlir::Operation *op);
  bool translateBuffer(mlir::Operation *op);
  bool translateVector(mlir::Operation *op);
  void transfer(mlir::Operation *op, mlir::Value memref, mlir::ValueRange indices, mlir::Value data,
                mlir::Value mask, mlir::Value offsets);
  mlir::Value cloneScalar(mlir::Operation *op, mlir::IRMapping &mapping);
  mlir::Value addressOf(mlir::Value memref, mlir::ValueRange indices);
  mlir::Value offsetOf(mlir::Value integer);
  void fill(const WordView &view, mlir::Value element);

  // SparseOps.cpp
  bool translateSparse(mlir::Operation *op);
  /// Builds loops that copy the entries under position `parent` of the level before `index` into
  /// the dense `target`, from `address`.
  void scatterLevel(const sparse::Format &format, const SparseViews &views, size_t index,
                    mlir::Value parent, mlir::Value address, const WordView &target);

  ShaderBuilder &builder;
  Memory &memory;
  const mlir::TypeConverter &types;
  bool isSparsified;
  mlir::IRMapping scalars;
  llvm::DenseMap<mlir::Value, Held> composites;
  std::deque<SparseViews> sparseTensors;
  llvm::DenseMap<mlir::Value, WordView> tensors;
  llvm::StringMap<WordView> globals;
  /// The position in each dimension of the innermost linalg op that asks for it.
  llvm::SmallVector<mlir::Value> position;
  /// Whether the ops are an element's arithmetic, which is never folded, rather than that of
  /// shapes.
  bool isInPayload = false;
  llvm::SmallPtrSet<mlir::Operation *, 4> activeCallees;
  size_t translated = 0;
};

} // namespace lockstep
