#include "reference/control/ControlFlow.h"

#include "reference/Interpreter.h"
#include "reference/OpTable.h"

#include "mlir/Interfaces/CallInterfaces.h"

using namespace mlir;

namespace lockstep {
namespace {

void returnFromFunction(Decoder &decoder) { decoder.emitReturn(); }

void branch(Decoder &decoder) { decoder.emitEdge(0); }

void branchOnCondition(Decoder &decoder) {
  Label *onFalse = decoder.label();
  decoder.emitJumpUnless(decoder.operand(0), onFalse);
  decoder.emitEdge(0);
  decoder.place(onFalse);
  decoder.emitEdge(1);
}

/// Successor 0 is the default; the others go with the integers of the attribute `name`.
Semantics branchOnInteger(StringRef name) {
  return [name](Decoder &decoder) {
    SmallVector<APInt> cases;
    if (auto values = decoder.op->getAttrOfType<DenseIntElementsAttr>(name))
      llvm::append_range(cases, values.getValues<APInt>());
    decoder.emitSwitch(cases, [&](unsigned target) { decoder.emitEdge(target); });
  };
}

void unreachable(Decoder &decoder) {
  decoder.emit([](Machine &machine) { machine.undefined("unreachable code was reached"); });
}

void assume(Decoder &decoder) {
  decoder.emit([condition = decoder.operand(0).data](Machine &machine) {
    if (condition->isPoison() || !condition->word)
      machine.undefined("an assertion does not hold");
  });
}

} // namespace

FunctionOpInterface control::calleeOf(Decoder &decoder) {
  auto symbol = dyn_cast<SymbolRefAttr>(cast<CallOpInterface>(decoder.op).getCallableForCallee());
  if (!symbol)
    return {};
  return dyn_cast_or_null<FunctionOpInterface>(
      decoder.interpreter.symbols.lookupNearestSymbolFrom(decoder.op, symbol));
}

void control::call(Decoder &decoder) {
  FunctionOpInterface callee = calleeOf(decoder);
  if (!callee || callee.getNumArguments() != decoder.op->getNumOperands())
    return decoder.unsupported("an indirect or variadic call");
  decoder.interpreter.require(callee);
  decoder.emit([callee, &interpreter = decoder.interpreter,
                operands = decoder.slots(decoder.op->getOperands()),
                results = decoder.slots(decoder.op->getResults())](Machine &machine) {
    machine.burnFuel();
    Routine *routine = interpreter.idleRoutine(callee);
    if (!routine)
      return machine.stop(Status::OutOfFuel, "the recursion is too deep");
    for (auto [parameter, operand] : llvm::zip(routine->arguments, operands))
      parameter.assign(operand);
    routine->run(machine);
    for (auto [result, returned] : llvm::zip(results, routine->results))
      result.assign(returned);
  });
}

void defineControlFlow(OpTable &table) {
  table.define("", nullptr,
               {
                   {"func.call", control::call},
                   {"func.return", returnFromFunction},
                   {"cf.br", branch},
                   {"cf.cond_br", branchOnCondition},
                   {"cf.switch", branchOnInteger("case_values")},
                   {"cf.assert", assume},

                   {"spirv.FunctionCall", control::call},
                   {"spirv.Return", returnFromFunction},
                   {"spirv.ReturnValue", returnFromFunction},
                   {"spirv.Branch", branch},
                   {"spirv.BranchConditional", branchOnCondition},
                   {"spirv.Switch", branchOnInteger("literals")},
                   {"spirv.Unreachable", unreachable},
                   {"spirv.KHR.AssumeTrue", assume},

                   {"llvm.return", returnFromFunction},
                   {"llvm.br", branch},
                   {"llvm.cond_br", branchOnCondition},
                   {"llvm.switch", branchOnInteger("case_values")},
                   {"llvm.unreachable", unreachable},
                   {"llvm.intr.assume", assume},
               });
}

} // namespace lockstep
