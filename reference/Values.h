// Values at the edge of the reference: to and from bits, attributes and text, and membership.
#pragma once

#include "reference/Layout.h"

#include "mlir/IR/Attributes.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <string>

namespace lockstep {

/// The bits of a scalar, if it is exactly one bit pattern.
std::optional<llvm::APInt> exactBits(const Element *element, const Scalar &scalar);

/// The bits of one member of a scalar's set: zero for poison, the default NaN for any NaN.
llvm::APInt someBits(const Element *element, const Scalar &scalar);

void fromBits(const llvm::APInt &bits, const Scalar &scalar, Element *to);

/// Whether `actual`, the result of one execution, is among the `allowed` results. All NaNs count as
/// one value.
bool isAllowed(const Element *allowed, const Element *actual, const Scalar &scalar);

/// Fills `to` with the value of `type` that `attribute` denotes. Composites are array attributes.
llvm::Error fromAttribute(mlir::Attribute attribute, mlir::Type type, const Layout &layout,
                          llvm::MutableArrayRef<Element> to);

/// One member of the set that `elements` stands for, as an attribute.
mlir::Attribute toAttribute(llvm::ArrayRef<Element> elements, mlir::Type type,
                            const Layout &layout);

/// A scalar's set for people: `-2`, `[0.5, 0.75] or NaN`, `poison`.
std::string describe(const Element *element, const Scalar &scalar);

/// A whole value for people. Long values are cut short.
std::string describe(llvm::ArrayRef<Element> elements, mlir::Type type, const Layout &layout);

/// The text of a type or an attribute.
template <typename Printable>
std::string toText(const Printable &printable) {
  std::string text;
  llvm::raw_string_ostream(text) << printable;
  return text;
}

} // namespace lockstep
