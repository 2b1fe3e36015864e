#include "reference/affine/Expression.h"

using namespace mlir;

namespace lockstep {
namespace {

/// Adds `scale` times `expression` to `form`.
bool accumulate(AffineExpr expression, int64_t scale, LinearForm &form) {
  auto addTo = [scale](int64_t &total, int64_t times) {
    return !llvm::MulOverflow(scale, times, times) && !llvm::AddOverflow(total, times, total);
  };
  if (auto constant = dyn_cast<AffineConstantExpr>(expression))
    return addTo(form.constant, constant.getValue());
  if (auto dimension = dyn_cast<AffineDimExpr>(expression))
    return addTo(form.factors[dimension.getPosition()], 1);
  auto binary = dyn_cast<AffineBinaryOpExpr>(expression);
  if (expression.getKind() == AffineExprKind::Add)
    return accumulate(binary.getLHS(), scale, form) && accumulate(binary.getRHS(), scale, form);
  if (expression.getKind() != AffineExprKind::Mul)
    return false;
  auto factor = dyn_cast<AffineConstantExpr>(binary.getRHS());
  int64_t product = 0;
  return factor && addTo(product, factor.getValue()) && accumulate(binary.getLHS(), product, form);
}

int64_t combine(Machine &machine, AffineExprKind kind, int64_t a, int64_t b) {
  if (kind == AffineExprKind::Add)
    return int64_t(uint64_t(a) + uint64_t(b));
  if (kind == AffineExprKind::Mul)
    return int64_t(uint64_t(a) * uint64_t(b));
  if (b <= 0) {
    machine.undefined("an affine divisor is not positive");
    return 0;
  }
  if (kind == AffineExprKind::Mod)
    return llvm::mod(a, b);
  return kind == AffineExprKind::FloorDiv ? llvm::divideFloorSigned(a, b)
                                          : llvm::divideCeilSigned(a, b);
}

} // namespace

Expression::Expression(AffineExpr expression, unsigned dimensions) {
  expression.walk([&](AffineExpr part) {
    if (auto constant = dyn_cast<AffineConstantExpr>(part))
      terms.push_back({AffineExprKind::Constant, constant.getValue()});
    else if (auto dimension = dyn_cast<AffineDimExpr>(part))
      terms.push_back({AffineExprKind::DimId, dimension.getPosition()});
    else if (auto symbol = dyn_cast<AffineSymbolExpr>(part))
      terms.push_back({AffineExprKind::DimId, dimensions + symbol.getPosition()});
    else
      terms.push_back({part.getKind(), 0});
  });
}

int64_t Expression::evaluate(Machine &machine, ArrayRef<int64_t> variables) const {
  Dims stack;
  for (const Term &term : terms) {
    if (term.kind == AffineExprKind::Constant) {
      stack.push_back(term.value);
    } else if (term.kind == AffineExprKind::DimId) {
      stack.push_back(variables[term.value]);
    } else {
      int64_t right = stack.pop_back_val();
      stack.back() = combine(machine, term.kind, stack.back(), right);
    }
  }
  return stack.back();
}

std::optional<LinearForm> LinearForm::of(AffineExpr expression, unsigned dimensions) {
  LinearForm form = {0, Dims(dimensions)};
  return accumulate(expression, 1, form) ? std::optional(std::move(form)) : std::nullopt;
}

} // namespace lockstep
