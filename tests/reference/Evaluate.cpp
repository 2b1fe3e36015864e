#include "tests/reference/Evaluate.h"

#include "reference/FloatSet.h"
#include "reference/Values.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/InitAllDialects.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace lockstep::test {
namespace {

std::string listOf(size_t count, function_ref<std::string(size_t)> item) {
  SmallVector<std::string> items;
  for (size_t i = 0; i < count; ++i)
    items.push_back(item(i));
  return llvm::join(items, ", ");
}

FunctionType parseSignature(StringRef text) {
  size_t arity = text.consume_front("unary ")     ? 1
                 : text.consume_front("binary ")  ? 2
                 : text.consume_front("ternary ") ? 3
                                                  : 0;
  Type type = parseType(text, &context());
  if (!type)
    llvm::reportFatalUsageError("cannot parse the type " + text);
  return arity ? FunctionType::get(&context(), SmallVector<Type>(arity, type), type)
               : cast<FunctionType>(type);
}

APInt parseBits(StringRef text, const Scalar &scalar) {
  if (text.consume_front("0x"))
    return APInt(std::max<unsigned>(scalar.width, 4 * text.size()), text, 16).trunc(scalar.width);
  if (auto real = dyn_cast<FloatType>(scalar.type))
    return APFloat(real.getFloatSemantics(), text).bitcastToAPInt();
  return APInt(scalar.width + 8, text, 10).trunc(scalar.width);
}

void parseLiteral(StringRef text, const Scalar &scalar, Element *to) {
  if (text == "poison") {
    *to = Element::poison();
    return;
  }
  bool withNaN = text.consume_back("?");
  auto [low, high] = text.split("..");
  fromBits(parseBits(low, scalar), scalar, to);
  if (high.empty() && !withNaN)
    return;
  FloatSet set = FloatSet::load(*to);
  if (!high.empty())
    set.include(scalar.format->decode(parseBits(high, scalar).getZExtValue()));
  set.nan = withNaN;
  *to = set.store();
}

} // namespace

MLIRContext &context() {
  static MLIRContext *shared = [] {
    DialectRegistry registry;
    registerAllDialects(registry);
    return new MLIRContext(registry, MLIRContext::Threading::DISABLED);
  }();
  return *shared;
}

std::string functionOf(StringRef op) {
  auto [head, signature] = op.rsplit(" : ");
  auto [name, attributes] = head.trim().split(' ');
  FunctionType type = parseSignature(signature.trim());
  auto argument = [](size_t i) { return "%a" + std::to_string(i); };
  size_t inputs = type.getNumInputs();
  size_t outputs = type.getNumResults();
  return llvm::formatv(
      "func.func @main({0}) -> ({1}) {{\n  %r:{2} = \"{3}\"({4}) {5} : {6}\n  return {7} : {1}\n}",
      listOf(inputs, [&](size_t i) { return argument(i) + ": " + toText(type.getInput(i)); }),
      listOf(outputs, [&](size_t i) { return toText(type.getResult(i)); }), outputs, name,
      listOf(inputs, argument), attributes, toText(type),
      listOf(outputs, [](size_t i) { return "%r#" + std::to_string(i); }));
}

Program::Program(StringRef text, const Environment &environment, StringRef argumentTypes)
    : layout(environment.indexWidth) {
  ScopedDiagnosticHandler handler(
      &context(), [&](Diagnostic &diagnostic) { failure = "cannot parse: " + diagnostic.str(); });
  parsed = parseSourceString<ModuleOp>(text, &context());
  if (!parsed)
    return;
  FunctionOpInterface entry;
  parsed->walk([&](FunctionOpInterface function) {
    if (function.getName() == "main")
      entry = function;
  });
  if (!entry) {
    failure = "there is no function @main";
    return;
  }
  ArrayRef<Type> types = argumentTypes.empty()
                             ? entry.getArgumentTypes()
                             : parseSignature(("(" + argumentTypes + ") -> ()").str()).getInputs();
  if (llvm::Error error = Interpreter::decode(entry, environment, types).moveInto(interpreter)) {
    failure = llvm::toString(std::move(error));
    return;
  }
  forEachScalar(layout.runsOf(types),
                [&](const Scalar &scalar, size_t) { scalars.push_back(scalar); });
  row.resize(layout.sizeOf(types));
}

Status Program::run(ArrayRef<Element> arguments, bool choice) {
  return interpreter ? interpreter->run(arguments, fuel, choice) : Status::Unsupported;
}

Status Program::runOnBits(ArrayRef<uint64_t> bits, bool choice) {
  Element *to = row.data();
  for (auto [scalar, pattern] : llvm::zip(scalars, bits)) {
    fromBits(APInt(64, pattern).zextOrTrunc(scalar.width), scalar, to);
    to += scalar.size();
  }
  return run(row, choice);
}

std::string Program::evaluate(StringRef literals, bool choice) {
  if (!interpreter)
    return "unsupported: " + failure;
  SmallVector<StringRef> words;
  llvm::SplitString(literals, words);
  if (words.size() != scalars.size())
    return "expected " + std::to_string(scalars.size()) + " literals";
  Element *to = row.data();
  for (auto [scalar, word] : llvm::zip(scalars, words)) {
    parseLiteral(word, scalar, to);
    to += scalar.size();
  }
  Status status = run(row, choice);
  if (status == Status::Defined)
    return describeResults();
  std::string ending = status == Status::Undefined   ? "undefined: "
                       : status == Status::OutOfFuel ? "out of fuel: "
                                                     : "unsupported: ";
  return ending + interpreter->machine().reason;
}

std::string Program::describeResults() const {
  SmallVector<std::string> values;
  ArrayRef<Element> rest = results();
  for (Type type : interpreter->resultTypes()) {
    values.push_back(describe(rest.take_front(layout.sizeOf(type)), type, layout));
    rest = rest.drop_front(layout.sizeOf(type));
  }
  return llvm::join(values, " ");
}

} // namespace lockstep::test
