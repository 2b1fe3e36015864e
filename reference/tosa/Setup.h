// What a TOSA operator's semantics are written against.
#pragma once

#include "reference/OpTable.h"
#include "reference/tensor/Operands.h"
#include "reference/tosa/Accuracy.h"
#include "reference/tosa/Signatures.h"

namespace lockstep::tosaops {

/// One execution of an operator: the elements of its operands and results, in row-major order.
struct Call {
  Machine &machine;
  llvm::ArrayRef<const Element *> in;
  std::array<Element *, 2> out;
  /// The number of elements of each result.
  size_t count;
};
using Kernel = std::function<void(const Call &)>;

/// What is known before an operator touches its data: types, attributes, shapes and compile-time
/// operands. If those are the same in every run, it is set up only once, while decoding.
class Setup {
public:
  Setup(mlir::Operation *op, const Signature &signature, llvm::ArrayRef<Slot> operands,
        const Environment &environment, const bool &choice)
      : op(op), signature(signature), environment(environment), operands(operands), choice(choice) {
  }

  size_t operandCount() const { return operands.size(); }
  llvm::ArrayRef<int64_t> shape(unsigned operand) const;
  Scalar scalar(unsigned operand) const;
  Scalar resultScalar() const;
  bool hasFloats() const { return isFloat(signature.input); }
  Accuracy accuracy(const Scalar &scalar) const { return {*scalar.format, environment, choice}; }
  /// The format that floats are summed in.
  const FloatFormat &accumulator() const;

  /// The elements of a compile-time operand.
  llvm::ArrayRef<Element> elements(unsigned operand) const;
  /// Those of an integer or a shape, read as signed. An unknown one makes the graph unpredictable.
  Dims integers(unsigned operand);
  /// Those of a shape operand, which must be `length` numbers that fit i32.
  Dims extents(unsigned operand, size_t length);
  /// A compile-time operand of one element, which must be zero if it is a float.
  int64_t single(unsigned operand);
  /// `single`, for a zero point. Only that of an i8 tensor may be other than zero.
  int64_t zeroPoint(unsigned operand);

  bool flag(llvm::StringRef name) const;
  /// An array attribute, whose numbers must fit i32.
  Dims list(llvm::StringRef name);
  /// The `axis` attribute, which must be one of the first operand's.
  size_t axis();
  bool ignoresNaN() const;

  /// The specification's `ERROR_IF` and `REQUIRE`.
  void errorIf(bool condition, const char *why);
  void require(bool condition, const char *why);
  /// Gives the results this shape, which their type must allow.
  void yield(llvm::ArrayRef<int64_t> shape);
  /// Once this is true, what was read may be nonsense, and the kernel is not called.
  bool hasFailed() const { return error || unpredictable; }

  mlir::Operation *const op;
  const Signature &signature;
  const Environment &environment;

  const char *error = nullptr;
  const char *unpredictable = nullptr;
  Dims resultShape;

private:
  llvm::ArrayRef<Slot> operands;
  const bool &choice;
};

/// Checks an operator, yields its shape, and returns what computes its elements.
using Prepare = std::function<Kernel(Setup &)>;

void defineOperators(OpTable &table,
                     std::initializer_list<std::pair<llvm::StringRef, Prepare>> definitions);

/// The signature of `op`, which is one of `definition`; or null, having given up on the function.
const Signature *checkSignature(Decoder &decoder, const Operator &definition, mlir::Operation *op);

/// Any integer from `lo` to `hi`.
inline Element integerBetween(int64_t lo, int64_t hi, unsigned width) {
  return {integerOf(lo, width).word, uint64_t(hi - lo),
          uint8_t(lo == hi ? 0 : Element::Poison | Element::Ranged)};
}

// One function per file of operators.
void defineElementwise(OpTable &table);
void defineConversions(OpTable &table);
void defineConvolutions(OpTable &table);
void defineReductions(OpTable &table);
void defineMovement(OpTable &table);
void defineImages(OpTable &table);
void defineGraph(OpTable &table);
void defineShapes(OpTable &table);

} // namespace lockstep::tosaops
