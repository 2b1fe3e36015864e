#include "reference/Interpreter.h"

#include "reference/scalar/FloatMath.h"
#include "reference/sparse/Format.h"
#include "reference/tosa/SpirvGraph.h"

using namespace mlir;

namespace lockstep {

constexpr size_t maxRecursionDepth = 256;

llvm::Expected<std::unique_ptr<Interpreter>> Interpreter::decode(FunctionOpInterface function,
                                                                 const Environment &environment,
                                                                 TypeRange argumentTypes,
                                                                 TypeRange resultTypes) {
  OwningOpRef<FunctionOpInterface> reading;
  if (isGraph(function)) {
    if (llvm::Error error = readGraph(function).moveInto(reading))
      return error;
    function = *reading;
  }
  std::unique_ptr<Interpreter> interpreter(new Interpreter(function, environment));
  interpreter->reading = std::move(reading);
  interpreter->entry = interpreter->idleRoutine(function);
  while (interpreter->refusal.empty() && !interpreter->required.empty())
    interpreter->idleRoutine(interpreter->required.pop_back_val());
  if (!interpreter->refusal.empty())
    return llvm::createStringError(interpreter->refusal);

  llvm::append_range(interpreter->argumentTypes,
                     argumentTypes.empty() ? function.getArgumentTypes() : argumentTypes);
  if (llvm::any_of(interpreter->argumentTypes, llvm::IsaPred<MemRefType>))
    return llvm::createStringError("the reference does not model memrefs as inputs");
  if (sparse::hasSparse(function.getArgumentTypes()) ||
      sparse::hasSparse(function.getResultTypes()))
    return llvm::createStringError("the reference takes and gives sparse tensors only as arrays");
  interpreter->descriptors =
      Descriptors::of(function, Layout(environment.indexWidth), argumentTypes, resultTypes);
  for (Type type : function.getResultTypes())
    interpreter->memRefResults.push_back(isa<MemRefType>(type));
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
  passArguments(arguments);
  if (!state.hasStopped())
    entry->run(state);
  if (!state.hasStopped())
    collectResults();
  return state.status;
}

void Interpreter::passArguments(ArrayRef<Element> arguments) {
  if (descriptors)
    return descriptors->pass(state, arguments, entry->arguments);
  for (auto [slot, type] : llvm::zip(entry->arguments, argumentTypes)) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    size_t size = tensor ? Layout(settings.indexWidth).sizeOf(type) : slot.size;
    ArrayRef<Element> elements = arguments.take_front(size);
    arguments = arguments.drop_front(size);
    if (!tensor)
      slot.assign({const_cast<Element *>(elements.data())});
    else if (slot.tensor)
      llvm::copy(elements, slot.renew(tensor.getShape(), size).elements.begin());
    else
      *slot.data = state.allocateBuffer(tensor.getShape(), elements, Buffer::Fixed);
  }
}

void Interpreter::collectResults() {
  row.clear();
  if (descriptors)
    return descriptors->collect(state, entry->results, row);
  for (auto [index, slot] : llvm::enumerate(entry->results)) {
    if (LLVM_UNLIKELY(memRefResults.test(index))) {
      const BufferView *view = state.buffers.find(*slot.data);
      if (!view || view->buffer->storage == Buffer::Freed)
        return state.undefined("a memref that is poison or freed is returned");
      size_t start = row.size();
      row.resize(start + countOf(view->layout.shape));
      pack(view->buffer->elements.data(), view->layout, row.data() + start);
    } else if (slot.size == 1) {
      row.push_back(*slot.data);
    } else {
      llvm::append_range(row, slot.tensor ? ArrayRef((*slot.tensor)->elements)
                                          : ArrayRef(slot.data, slot.size));
    }
  }
}

SmallVector<Type> Interpreter::resultTypes() const {
  if (descriptors)
    return descriptors->resultTypes();
  SmallVector<Type> types(FunctionOpInterface(function).getResultTypes());
  for (auto [type, slot] : llvm::zip(types, entry->results)) {
    if (slot.tensor)
      type = cast<RankedTensorType>(type).clone((*slot.tensor)->shape);
    else if (auto memref = dyn_cast<MemRefType>(type))
      type = RankedTensorType::get(state.buffers.find(*slot.data)->layout.shape,
                                   memref.getElementType());
  }
  return types;
}

} // namespace lockstep
