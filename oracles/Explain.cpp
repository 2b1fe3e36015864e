#include "oracles/Explain.h"

#include "backends/Inspect.h"
#include "oracles/Boundary.h"
#include "oracles/Program.h"
#include "reference/Values.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace lockstep {
namespace {

/// Inputs with more elements than this are not written into counterexamples.
constexpr size_t maxLiteralElements = 1 << 16;

/// A word shows as the narrow value in it.
Scalar shownAs(const Element &element, const Scalar &held, const Scalar &written) {
  if (held.format || written.isFloat())
    return held;
  return llvm::isUIntN(written.width, element.word) ? written : held;
}

std::string subjectOf(size_t element, const Signature &signature) {
  Layout layout = signature.layout();
  auto [result, offset] = locate(element, signature);
  Type type = signature.results[result];
  SmallVector<std::string> parts;
  if (signature.results.size() > 1)
    parts.push_back("result " + std::to_string(result));
  if (!type.isIntOrIndexOrFloat())
    parts.push_back("element " + std::to_string(offset / layout.scalarOf(type).size()));
  return llvm::join(parts, ", ");
}

} // namespace

std::string describeAt(ArrayRef<Element> row, size_t element, const Expectation &expectation) {
  Layout layout = expectation.signature.layout();
  size_t start = 0;
  for (auto [held, written] : llvm::zip(layout.runsOf(expectation.signature.results),
                                        layout.runsOf(expectation.writtenResults))) {
    start += held.count * held.scalar.size();
    if (element < start)
      return describe(&row[element], shownAs(row[element], held.scalar, written.scalar));
  }
  return "";
}

std::pair<size_t, size_t> locate(size_t element, const Signature &signature) {
  size_t result = 0;
  for (size_t size = 0; (size = signature.layout().sizeOf(signature.results[result])) <= element;
       ++result)
    element -= size;
  return {result, element};
}

Value outputAt(size_t element, FunctionOpInterface source, const Signature &signature) {
  auto [result, offset] = locate(element, signature);
  Value whole = returnsOf(source).back()->getOperand(result);
  Layout layout = signature.layout();
  // A SPIR-V function has one result, so it returns several values as the members of a struct.
  for (auto insert = whole.getDefiningOp<spirv::CompositeInsertOp>();
       insert && insert.getIndices().size() == 1 && Layout::isStruct(whole.getType());
       insert = insert.getComposite().getDefiningOp<spirv::CompositeInsertOp>()) {
    Member member =
        layout.memberOf(whole.getType(), cast<IntegerAttr>(insert.getIndices()[0]).getInt());
    if (offset - member.offset >= layout.sizeOf(member.type))
      continue;
    Operation *maker = insert.getObject().getDefiningOp();
    return maker && isComputation(maker) ? insert.getObject() : insert.getResult();
  }
  return whole;
}

Counterexample explain(const Execution &culprit, ArrayRef<Execution> executions,
                       const Expectation &expectation, FunctionOpInterface source) {
  const Mismatch &mismatch = *culprit.mismatch;
  Layout layout = expectation.signature.layout();
  Counterexample example;
  std::vector<Element> row = expectation.inputs[mismatch.row].vec();
  convertRow(row, layout.runsOf(expectation.signature.arguments),
             layout.runsOf(expectation.writtenArguments));
  ArrayRef<Element> rest = row;
  for (auto [argument, type] : llvm::zip(source.getArguments(), expectation.writtenArguments)) {
    ArrayRef<Element> value = rest.take_front(layout.sizeOf(type));
    rest = rest.drop_front(value.size());
    example.arguments.push_back(
        {placeOf(argument.getLoc()), describe(value, type, layout),
         value.size() > maxLiteralElements ? "" : toText(toAttribute(value, type, layout))});
  }
  example.subject = subjectOf(mismatch.element, expectation.signature);
  example.allowed = mismatch.allowed.empty() ? describeAt(expectation.allowed[mismatch.row],
                                                          mismatch.element, expectation)
                                             : mismatch.allowed;
  for (const Execution &execution : executions) {
    if (execution.results.empty() && !execution.mismatch)
      continue;
    auto position = llvm::lower_bound(execution.rows, mismatch.row);
    if (position != execution.rows.end() && *position == mismatch.row)
      example.observations.push_back(
          {execution.label, describeAt(execution.results[position - execution.rows.begin()],
                                       mismatch.element, expectation)});
    else if (execution.mismatch && execution.mismatch->row == mismatch.row)
      example.observations.push_back({execution.label, execution.mismatch->failure});
  }
  return example;
}

} // namespace lockstep
