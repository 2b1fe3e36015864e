#include "reference/Interpreter.h"

#include "reference/scalar/FloatMath.h"

using namespace mlir;

namespace lockstep {

constexpr size_t maxRecursionDepth = 256;

llvm::Expected<std::unique_ptr<Interpreter>> Interpreter::decode(FunctionOpInterface function,
                                                                 const Environment &environment,
                                                                 TypeRange argumentTypes) {
  std::unique_ptr<Interpreter> interpreter(new Interpreter(function, environment));
  interpreter->entry = interpreter->idleRoutine(function);
  while (interpreter->refusal.empty() && !interpreter->required.empty())
    interpreter->idleRoutine(interpreter->required.pop_back_val());
  if (!interpreter->refusal.empty())
    return llvm::createStringError(interpreter->refusal);

  llvm::append_range(interpreter->argumentTypes,
                     argumentTypes.empty() ? function.getArgumentTypes() : argumentTypes);
  if (environment.precision == Precision::Device)
    interpreter->deviceArguments =
        Layout(environment.indexWidth).runsOf(interpreter->argumentTypes);
  return interpreter;
}

Routine *Interpreter::idleRoutine(FunctionOpInterface callee) {
  std::vector<std::unique_ptr<Routine>> &known = routines[callee];
  for (const std::unique_ptr<Routine> &routine : known)
    if (!routine->isRunning)
      return routine.get();
  if (known.size() == maxRecursionDepth)
    return nullptr;
  Routine *routine = known.emplace_back(std::make_unique<Routine>()).get();
  refusal = Decoder(*this, *routine).decode(callee);
  return refusal.empty() ? routine : nullptr;
}

Status Interpreter::run(ArrayRef<Element> arguments, uint64_t fuel, bool choice) {
  state.reset(fuel, choice);
  if (!deviceArguments.empty()) {
    row.assign(arguments.begin(), arguments.end());
    forEachScalar(deviceArguments, [&](const Scalar &scalar, size_t at) {
      row[at] = movedThroughDevice(row[at], scalar, settings);
    });
    arguments = row;
  }
  const Element *next = arguments.data();
  for (auto [slot, type] : llvm::zip(entry->arguments, argumentTypes)) {
    if (!slot.tensor) {
      slot.assign({const_cast<Element *>(next)});
      next += slot.size;
      continue;
    }
    const Element *end = next + Layout(settings.indexWidth).sizeOf(type);
    *slot.tensor = std::make_shared<Tensor>(
        Tensor{SmallVector<int64_t, 4>(cast<ShapedType>(type).getShape()), {next, end}});
    next = end;
  }

  entry->run(state);
  if (state.status != Status::Defined)
    return state.status;

  row.clear();
  for (const Slot &slot : entry->results) {
    if (slot.size == 1)
      row.push_back(*slot.data);
    else
      llvm::append_range(row, slot.tensor ? ArrayRef((*slot.tensor)->elements)
                                          : ArrayRef(slot.data, slot.size));
  }
  return Status::Defined;
}

SmallVector<Type> Interpreter::resultTypes() const {
  SmallVector<Type> types(FunctionOpInterface(function).getResultTypes());
  for (auto [type, slot] : llvm::zip(types, entry->results))
    if (slot.tensor)
      type = cast<RankedTensorType>(type).clone((*slot.tensor)->shape);
  return types;
}

} // namespace lockstep
