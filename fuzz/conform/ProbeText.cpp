#include "fuzz/conform/ProbeText.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using llvm::ArrayRef;
using llvm::SmallVector;
using llvm::StringRef;

namespace lockstep::conform {
namespace {

using tosaops::Family;
using tosaops::Kind;
using Words = SmallVector<std::string, 6>;

/// The attributes of each operator, in the instruction set's order. A list has its length after it.
StringRef attributesOf(StringRef name) {
  static const llvm::StringMap<StringRef> all = {
      {"argmax", "axis nan_mode"},
      {"avg_pool2d", "kernel:2 stride:2 pad:4 acc_type"},
      {"conv2d", "pad:4 stride:2 dilation:2 acc_type local_bound"},
      {"conv3d", "pad:6 stride:3 dilation:3 acc_type local_bound"},
      {"depthwise_conv2d", "pad:4 stride:2 dilation:2 acc_type local_bound"},
      {"fft2d", "inverse local_bound"},
      {"max_pool2d", "kernel:2 stride:2 pad:4 nan_mode"},
      {"rfft2d", "local_bound"},
      {"transpose_conv2d", "out_pad:4 stride:2 acc_type local_bound"},
      {"clamp", "min_val max_val nan_mode"},
      {"arithmetic_right_shift", "round"},
      {"maximum", "nan_mode"},
      {"minimum", "nan_mode"},
      {"reduce_all", "axis"},
      {"reduce_any", "axis"},
      {"reduce_max", "axis nan_mode"},
      {"reduce_min", "axis nan_mode"},
      {"reduce_product", "axis"},
      {"reduce_sum", "axis"},
      {"concat", "axis"},
      {"reverse", "axis"},
      {"transpose", "perms"},
      {"resize", "mode"},
      {"rescale", "scale32 rounding_mode per_channel input_unsigned output_unsigned"},
  };
  return all.lookup(name);
}

class Writer {
public:
  Writer(const Probe &probe, StringRef name)
      : probe(probe), op(probe.definition->name), name(name), isTosa(probe.form == Form::Tosa) {}

  std::string write() {
    for (auto [index, type] : llvm::enumerate(probe.operands))
      addOperand(index, type);
    for (ProbeType type : probe.results)
      results.push_back(tensorOf(type, op == "concat" ? 2 : 1));
    Words returned;
    for (size_t index = 0; index < results.size(); ++index)
      returned.push_back("%r" + std::to_string(index));

    std::string declaration;
    if (probe.definition->family == Family::Variable) {
      declaration = "tosa.variable @" + variable() + " : " +
                    (results.empty() ? operandTypes : results).front() + "\n";
      if (op == "variable")
        returned = results = {};
    }
    if (op != "variable")
      body += isTosa ? "  " + (returned.empty() ? "" : list(returned) + " = ") + tosaOp() + "\n"
                     : spirvOp();
    return (declaration + (isTosa ? "func.func @" : "spirv.ARM.Graph @") + name + "(" +
            list(arguments) + ") -> (" + list(results) + ") {\n" + body +
            (isTosa ? "  return" : "  spirv.ARM.GraphOutputs") +
            (returned.empty() ? "" : " " + list(returned) + " : " + list(results)) + "\n}\n")
        .str();
  }

private:
  static std::string list(ArrayRef<std::string> words) { return llvm::join(words, ", "); }

  std::string variable() const { return name.str() + "_variable"; }

  /// All sizes but the first are 1.
  std::string tensorOf(ProbeType type, int64_t first) const {
    std::string text = isTosa ? "tensor<" : "!spirv.arm.tensor<";
    for (int64_t axis = 0; axis < type.rank; ++axis)
      text += axis == 0 ? std::to_string(first) + "x" : "1x";
    return text + type.element->in(probe.form).str() + ">";
  }

  std::string numberOf(const ElementType *element, int value) const {
    return std::to_string(value) + (element->in(probe.form).contains('f') ? ".0" : "");
  }

  std::string tosaConstant(const std::string &type, const std::string &value) const {
    return "\"tosa.const\"() <{values = dense<" + value + "> : " + type + "}> : () -> " + type;
  }

  /// The length of a compile-time operand, and a value for its elements that the operator takes.
  std::pair<int64_t, int> parameterAt(size_t index) const {
    int64_t rank = probe.operands[0].rank;
    if (op == "table")
      return {probe.operands[0].element->kind == Kind::I16 ? 513 : 256, 0};
    if (op == "resize")
      return index == 1 ? std::pair(4, 1) : std::pair(2, 0);
    if (op == "reshape")
      return {probe.results[0].rank, 1};
    if (op == "pad")
      return {index == 1 ? 2 * rank : 1, 0};
    if (op == "slice" || op == "tile")
      return {rank, op == "tile" || index == 2};
    return {1, op == "rescale" && index < 3 && probe.operands[index].element->kind != Kind::Bool
                   ? 2
                   : 0};
  }

  void addOperand(size_t index, ProbeType type) {
    std::string value = operands.emplace_back("%a" + std::to_string(index));
    bool isParameter = probe.definition->operand(index).isCompileTime;
    auto [length, number] = isParameter ? parameterAt(index) : std::pair<int64_t, int>(1, 0);
    if (!type.element) {
      std::string size = std::to_string(length);
      body += "  " + value + " = tosa.const_shape {values = dense<" +
              (length ? std::to_string(number) : "") + "> : tensor<" + size + "xindex>} : () -> " +
              operandTypes.emplace_back("!tosa.shape<" + size + ">") + "\n";
      return;
    }
    const std::string &tensor = operandTypes.emplace_back(tensorOf(type, length));
    std::string element = numberOf(type.element, number);
    if (!isParameter || probe.runTimeOperand == index)
      arguments.push_back(value + ": " + tensor);
    else
      body += "  " + value + " = " +
              (isTosa ? tosaConstant(tensor, element)
                      : "spirv.Constant dense<" + element + "> : " + tensor) +
              "\n";
  }

  std::string arrayOf(ArrayRef<std::string> numbers, const char *element) const {
    if (!isTosa)
      return "[" + list(numbers) + "]";
    return std::string("array<") + element + (numbers.empty() ? "" : ": ") + list(numbers) + ">";
  }

  std::string valueOf(StringRef key, StringRef length) const {
    if (!length.empty())
      return arrayOf(Words(length[0] - '0', key.ends_with("pad") ? "0" : "1"), "i64");
    if (key == "perms")
      return arrayOf(llvm::map_to_vector(llvm::seq(probe.operands[0].rank),
                                         [](int64_t axis) { return std::to_string(axis); }),
                     "i32");
    if (key == "axis")
      return isTosa ? "0 : i32" : "0";
    if (key.ends_with("_val"))
      return numberOf(probe.operands[0].element, key == "max_val") + " : " +
             probe.operands[0].element->in(probe.form).str();
    if (key == "acc_type") {
      StringRef type = probe.accumulator->in(Form::Tosa);
      return isTosa ? type.str()
                    : (type[0] == 'f' ? "<FP" : "<INT") + type.drop_front().str() + ">";
    }
    if (key.ends_with("mode")) {
      StringRef mode = key == "nan_mode" ? "PROPAGATE" : probe.mode;
      return isTosa ? mode.str()
                    : "<" + llvm::convertToCamelFromSnakeCase(mode.lower(), true) + ">";
    }
    bool isSet = key == "scale32"          ? probe.scale32
                 : key == "input_unsigned" ? probe.isInputUnsigned
                                           : key == "output_unsigned" && probe.isOutputUnsigned;
    return isSet ? "true" : "false";
  }

  Words attributes() const {
    Words all;
    for (StringRef word : llvm::split(attributesOf(op), ' ')) {
      auto [key, length] = word.split(':');
      bool hasDefault = isTosa && (key == "nan_mode" || key == "local_bound");
      if (!key.empty() && !hasDefault)
        all.push_back(key.str() + " = " + valueOf(key, length));
    }
    return all;
  }

  std::string tosaOp() const {
    if (op == "const")
      return tosaConstant(results[0], numberOf(probe.results[0].element, 0));
    if (op == "variable_read")
      return "tosa.variable_read @" + variable() + " : " + results[0];
    if (op == "variable_write")
      return "tosa.variable_write @" + variable() + ", %a0 : " + operandTypes[0];
    std::string types = " : (" + list(operandTypes) + ") -> " +
                        (results.size() == 1 ? results[0] : "(" + list(results) + ")");
    std::string empty = "{\n    \"tosa.yield\"() : () -> ()\n  }";
    if (op == "cond_if")
      return "\"tosa.cond_if\"(%a0) (" + empty + ", " + empty + ")" + types;
    if (op == "while_loop")
      return "\"tosa.while_loop\"() ({\n    %c = " + tosaConstant("tensor<i1>", "false") +
             "\n    tosa.yield %c : tensor<i1>\n  }, " + empty + ")" + types;
    Words named = attributes();
    return "tosa." + op.str() + " " + list(operands) +
           (named.empty() ? "" : " {" + list(named) + "}") + types;
  }

  std::string spirvOp() const {
    Words all = attributes();
    llvm::append_range(all, operands);
    std::string text = opNameOf(*probe.definition, probe.form) + " " + list(all) + " : " +
                       list(operandTypes) + " -> ";
    if (results.size() == 1)
      return "  %r0 = " + text + results[0] + "\n";
    std::string pair = "!spirv.struct<(" + list(results) + ")>\n";
    return "  %r = " + text + pair + "  %r0 = spirv.CompositeExtract %r[0 : i32] : " + pair +
           "  %r1 = spirv.CompositeExtract %r[1 : i32] : " + pair;
  }

  const Probe &probe;
  StringRef op;
  StringRef name;
  bool isTosa;
  Words arguments;
  Words operands;
  Words operandTypes;
  Words results;
  std::string body;
};

} // namespace

std::string textOf(const Probe &probe, StringRef name) { return Writer(probe, name).write(); }

std::string describe(const Probe &probe) {
  auto listOf = [&](ArrayRef<ProbeType> types) {
    auto wordFor = [&](ProbeType type) -> std::string {
      if (!type.element)
        return "shape";
      return (probe.variesRank ? std::to_string(type.rank) + "-D " : "") +
             type.element->in(probe.form).str();
    };
    std::string words = llvm::join(llvm::map_to_vector(types, wordFor), ", ");
    return types.size() == 1 ? words : "(" + words + ")";
  };
  std::string text = listOf(probe.operands) + " -> " + listOf(probe.results);
  if (probe.accumulator)
    text += ", acc_type " + probe.accumulator->in(Form::Tosa).str();
  if (!probe.mode.empty())
    text += ", " + probe.mode.str();
  text += probe.scale32 ? ", scale32" : "";
  text += probe.isInputUnsigned ? ", input_unsigned" : "";
  text += probe.isOutputUnsigned ? ", output_unsigned" : "";
  if (probe.runTimeOperand)
    text += ", operand " + std::to_string(*probe.runTimeOperand) + " at run time";
  return text;
}

} // namespace lockstep::conform
