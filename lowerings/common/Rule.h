// Table-driven conversion patterns: one pattern class serves every op of a conversion.
#pragma once

#include "mlir/Transforms/DialectConversion.h"

namespace lockstep {

/// Returns the scalar `element`, or a vector of it if `shape` is a vector.
mlir::Type withElementType(mlir::Type shape, mlir::Type element);

/// Returns the width of a scalar, or of the elements of a shaped type.
unsigned elementWidth(mlir::Type type);

/// The rewrite of one source op: its converted operands and the means to emit its replacement.
class RuleBuilder {
public:
  using Values = llvm::ArrayRef<mlir::Value>;

  RuleBuilder(mlir::Operation *op, Values operands, llvm::StringRef target,
              const mlir::TypeConverter &converter, mlir::ConversionPatternRewriter &rewriter)
      : op(op), loc(op->getLoc()), operands(operands), target(target), converter(converter),
        rewriter(rewriter) {}

  /// Returns the converted type of a result of the source op.
  mlir::Type resultType(unsigned index = 0) const;

  /// Returns the signless integer type of `width` bits, in the shape of `shape`.
  mlir::Type intType(mlir::Type shape, unsigned width) const;

  /// Emits an op with one result.
  mlir::Value emit(llvm::StringRef name, mlir::Type type, Values inputs,
                   llvm::ArrayRef<mlir::NamedAttribute> attributes = {});
  template <typename Op>
  mlir::Value emit(mlir::Type type, Values inputs) {
    return emit(Op::getOperationName(), type, inputs);
  }

  /// Emits an op whose result has the type of its first operand.
  mlir::Value apply(llvm::StringRef name, Values inputs);
  template <typename Op>
  mlir::Value apply(Values inputs) {
    return apply(Op::getOperationName(), inputs);
  }

  /// Replaces the source op. Always succeeds.
  mlir::LogicalResult replace(Values results);

  /// Leaves the source op alone and tells the driver why. Always fails. A rule declines before it
  /// changes any IR.
  mlir::LogicalResult decline(const llvm::Twine &reason) const;
  /// Declines because the target has no counterpart of `type`.
  mlir::LogicalResult declineType(mlir::Type type) const;

  mlir::Operation *const op;
  const mlir::Location loc;
  const Values operands;
  /// The rule's `target`.
  const llvm::StringRef target;
  const mlir::TypeConverter &converter;
  mlir::ConversionPatternRewriter &rewriter;

protected:
  /// Returns `scalar` as an attribute of `type`, repeated if that is a vector.
  static mlir::Attribute splatAttr(mlir::Type type, mlir::Attribute scalar);
  /// Returns `value`, wrapped to the element width, as an attribute of `type`.
  static mlir::Attribute intAttr(mlir::Type type, int64_t value);
  /// Returns `value`, rounded to the element type, as an attribute of `type`.
  static mlir::Attribute floatAttr(mlir::Type type, double value);
};

/// How to convert the ops of one name.
template <typename Builder>
struct Rule {
  llvm::StringRef source;
  mlir::LogicalResult (*lower)(Builder &);
  /// For a `lower` that serves several ops: the name of the op or function to use for this one.
  llvm::StringRef target = {};
};

/// Runs a rule on the ops whose types pass `Builder::checkTypes`.
template <typename Builder>
class RulePattern final : public mlir::ConversionPattern {
public:
  RulePattern(const mlir::TypeConverter &converter, mlir::MLIRContext *context, Rule<Builder> rule)
      : ConversionPattern(converter, rule.source, /*benefit=*/1, context), rule(rule) {
    setDebugName(rule.source);
  }

  using ConversionPattern::matchAndRewrite;
  mlir::LogicalResult matchAndRewrite(mlir::Operation *op, llvm::ArrayRef<mlir::Value> operands,
                                      mlir::ConversionPatternRewriter &rewriter) const override {
    Builder builder(op, operands, rule.target, *getTypeConverter(), rewriter);
    return mlir::failed(builder.checkTypes()) ? mlir::failure() : rule.lower(builder);
  }

private:
  Rule<Builder> rule;
};

/// Adds one pattern for each rule.
template <typename Builder>
void addRules(llvm::ArrayRef<Rule<Builder>> rules, const mlir::TypeConverter &converter,
              mlir::RewritePatternSet &patterns) {
  for (const Rule<Builder> &rule : rules)
    patterns.add(std::make_unique<RulePattern<Builder>>(converter, patterns.getContext(), rule));
}

} // namespace lockstep
