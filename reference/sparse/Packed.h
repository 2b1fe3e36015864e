// Sparse tensors in rows. A row holds the arrays of one, each padded to a fixed capacity, so that
// inputs with different stored sets have one width.
#pragma once

#include "reference/Layout.h"
#include "reference/sparse/Storage.h"

namespace lockstep::sparse {

/// The type of such a value: a tuple of the sparse type, which has a static shape, and then the
/// types of its arrays, with the values last. They have room for any `entries` entries. Fails,
/// saying why, if the format cannot have this shape.
llvm::Expected<mlir::TupleType> packedType(const Format &format, size_t entries);

/// `types`, with each packed type replaced by those of its arrays.
llvm::SmallVector<mlir::Type> withArrays(mlir::TypeRange types);

/// Fills `to` with a value of the packed `type`. `entries` are in levels, sorted and distinct.
llvm::Error writePacked(const Format &format, mlir::TupleType type, const Entries &entries,
                        const Layout &layout, llvm::MutableArrayRef<Element> to);

/// Reads the operands of `assemble`. Gives nothing unless they are well formed.
std::optional<Storage> readArrays(const Format &format, llvm::ArrayRef<int64_t> shape,
                                  llvm::ArrayRef<llvm::ArrayRef<Element>> arrays);

/// A `sparse<>` attribute stores the entries that it lists, zeros too. Any other stores those that
/// are not zero.
size_t countEntries(mlir::Attribute attribute);
llvm::Error packAttribute(mlir::Attribute attribute, mlir::TupleType type, const Layout &layout,
                          llvm::MutableArrayRef<Element> to);
mlir::Attribute unpackAttribute(llvm::ArrayRef<Element> elements, mlir::TupleType type,
                                const Layout &layout);

/// The first `shown` stored entries, for people: `{[0, 1]: 5, [2, 0]: 0}`.
std::string describePacked(llvm::ArrayRef<Element> elements, mlir::TupleType type,
                           const Layout &layout, size_t shown);

/// A `sparse<>` attribute of the dense `type`, for `entries` in dimensions.
mlir::Attribute toSparseAttribute(const Entries &entries, mlir::RankedTensorType type,
                                  const Layout &layout);

/// Whether the scalar can be zero, and whether it must be. Both signs count.
bool mayBeZero(const Element &element, const Scalar &scalar);
bool isZero(const Element &element, const Scalar &scalar);

/// The entries of a dense tensor that may be other than zero, in dimensions.
Entries nonzerosOf(llvm::ArrayRef<int64_t> shape, llvm::ArrayRef<Element> elements,
                   const Scalar &scalar);

} // namespace lockstep::sparse
