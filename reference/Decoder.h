// Turns the ops of a function into steps, once, so that it can run on many inputs.
#pragma once

#include "reference/Environment.h"
#include "reference/Layout.h"
#include "reference/Machine.h"
#include "reference/Rules.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/Support/Allocator.h"

#include <array>
#include <functional>

namespace lockstep {

/// One action of a decoded function.
struct Step {
  virtual ~Step() = default;
  /// Returns the step to run next, or null to return from the function.
  virtual const Step *run(Machine &machine) const = 0;

  const Step *next = nullptr;
  mlir::Operation *op = nullptr;
};

/// The target of a jump.
struct Label {
  const Step *step = nullptr;
};

/// Runs from `step` until the steps return or the machine stops.
inline void runSteps(const Step *step, Machine &machine) {
  while (step) {
    const Step *next = step->run(machine);
    if (LLVM_UNLIKELY(machine.hasStopped())) {
      if (!machine.culprit)
        machine.culprit = step->op;
      return;
    }
    step = next;
  }
}

/// The region of an op that runs it once per point of a finite space.
struct Body {
  const Label *start = nullptr;
  /// The operands of its terminator.
  llvm::SmallVector<Slot, 2> yielded;

  /// Returns whether the machine goes on. Each point gets back the fuel that it burns.
  bool run(Machine &machine) const {
    uint64_t fuel = machine.fuel;
    runSteps(start->step, machine);
    machine.fuel = fuel;
    return !machine.hasStopped();
  }
};

/// A decoded function with the storage for one activation.
class Routine {
public:
  Routine() = default;
  Routine(const Routine &) = delete;
  Routine &operator=(const Routine &) = delete;
  ~Routine();

  /// Runs from the values in `arguments` to those in `results`, unless the machine stops.
  void run(Machine &machine);

  llvm::SmallVector<Slot> arguments;
  llvm::SmallVector<Slot> results;
  bool isRunning = false;

private:
  friend class Decoder;

  llvm::BumpPtrAllocator storage;
  std::vector<std::unique_ptr<std::shared_ptr<const Tensor>>> tensors;
  std::vector<Step *> steps;
};

/// The operands and results of an elementwise op. A stride of 0 repeats a scalar operand.
struct Lanes {
  std::array<const Element *, 4> in{};
  std::array<Element *, 2> out{};
  std::array<unsigned, 4> inStride{};
  std::array<unsigned, 2> outStride{};
  size_t count = 0;
};

/// One position of an elementwise op.
struct Lane {
  const Lanes &lanes;
  size_t index;

  const Element *in(size_t operand) const {
    return lanes.in[operand] + index * lanes.inStride[operand];
  }
  Element *out(size_t result = 0) const {
    return lanes.out[result] + index * lanes.outStride[result];
  }
};

class Interpreter;

/// What an op's semantics are written against. The types of the current op are known to be
/// supported.
class Decoder {
public:
  Decoder(Interpreter &interpreter, Routine &routine);

  /// Decodes `function` into the routine. Returns why it cannot, or nothing.
  std::string decode(mlir::FunctionOpInterface function);

  /// Gives up on the function, because the current op uses `what`.
  void unsupported(const llvm::Twine &what);
  /// Gives up on the function, because its specification gives the current op no meaning.
  void illegal(const llvm::Twine &why);
  bool hasGivenUp() const { return !refusal.empty(); }

  //===-- Values
  //---------------------------------------------------------------------------------===//

  Slot slot(mlir::Value value);
  Slot operand(unsigned index) { return slot(op->getOperand(index)); }
  Slot result(unsigned index = 0) { return slot(op->getResult(index)); }
  llvm::SmallVector<Slot> slots(mlir::ValueRange values);
  Slot temporary(mlir::Type type);
  /// Has `value` live where `other` does. Fails if it has a place already.
  bool shareSlot(mlir::Value value, mlir::Value other) {
    return values.try_emplace(value, slot(other)).second;
  }

  /// Whether nothing but one operand of the current op needs the tensor `value` any more, so that
  /// the op may take it from its slot.
  bool mayTake(mlir::Value value) const;

  Scalar operandScalar(unsigned index) const {
    return layout.scalarOf(op->getOperand(index).getType());
  }
  Scalar resultScalar() const { return layout.scalarOf(op->getResult(0).getType()); }

  //===-- Steps
  //----------------------------------------------------------------------------------===//

  /// Adds a step that calls `action(Machine &)`.
  template <typename Action>
  void emit(Action action) {
    struct Plain final : Step {
      explicit Plain(Action &&action) : action(std::move(action)) {}
      const Step *run(Machine &machine) const override {
        action(machine);
        return next;
      }
      Action action;
    };
    append(new (routine.storage.Allocate<Plain>()) Plain(std::move(action)));
  }

  /// Adds a step that calls `kernel(Machine &, Lane)` at each position of the current op. The two
  /// members of a struct result count as two results.
  template <typename Kernel>
  void map(Kernel kernel) {
    emit([&lanes = bindLanes(), kernel = std::move(kernel)](Machine &machine) {
      for (size_t index = 0; index < lanes.count; ++index)
        kernel(machine, Lane{lanes, index});
    });
  }

  /// Copies all of `from` at once, even where `to` overlaps it.
  void emitCopies(mlir::ValueRange from, mlir::ValueRange to);

  //===-- Control
  //--------------------------------------------------------------------------------===//

  Label *label();
  /// Makes `label` stand for the next step.
  void place(Label *label) { unplaced.push_back(label); }
  void emitJump(const Label *target);

  /// Adds a step that goes to the label that `choose(Machine &)` returns, or on if that is null.
  void emitBranch(std::function<const Label *(Machine &)> choose);

  /// Goes to `target` if the boolean `condition` is false. Branching on poison is undefined.
  void emitJumpUnless(Slot condition, const Label *target);

  /// Selects on the current op's first operand. `decodeTarget` decodes the default, as target 0,
  /// and the target of each case, from 1; each must end in a jump.
  void emitSwitch(llvm::ArrayRef<llvm::APInt> cases,
                  llvm::function_ref<void(unsigned)> decodeTarget);

  /// Takes the current op's edge to its successor `index`.
  void emitEdge(unsigned index);
  void emitReturn();

  /// Decodes `region` in place. `leave` decodes the terminators that end it.
  void decodeRegion(mlir::Region &region, llvm::function_ref<void(mlir::Operation *)> leave);

  /// Decodes a region whose terminators give the current op's results, then goes to `after`.
  void decodeYieldingRegion(mlir::Region &region, const Label *after);

  /// Decodes the current op's first region, and its second at the label that `emitTest` is given.
  void decodeThenElse(llvm::function_ref<void(const Label *otherwise)> emitTest);

  /// Decodes a region of one block aside, for a later step to run.
  Body decodeBody(mlir::Region &region);
  /// Sets aside the steps that `decode` adds, in the same way.
  Body decodeAside(llvm::function_ref<void()> decode);
  /// Decodes one op of the current op's region, which is no terminator.
  void decodeOne(mlir::Operation *inner);

  Interpreter &interpreter;
  const Environment &environment;
  const Layout layout;
  /// The op being decoded, and what its flags say.
  mlir::Operation *op = nullptr;
  Rules rules;

private:
  void append(Step *step);
  void decodeOp(llvm::function_ref<void(mlir::Operation *)> leave);
  bool endsLifeOf(mlir::Value value) const;
  void releaseOperands();
  bool checkTypes(mlir::TypeRange types);
  Label *labelOf(mlir::Block *block);
  Lanes &bindLanes();
  void bindTensors(Lanes &lanes);

  Routine &routine;
  llvm::DenseMap<mlir::Value, Slot> values;
  llvm::DenseMap<mlir::Block *, Label *> blocks;
  llvm::SmallVector<Label *> unplaced;
  std::string refusal;
  /// Whether `checkTypes` has met a sparse tensor since the current op began.
  bool hasMetSparse = false;
};

} // namespace lockstep
