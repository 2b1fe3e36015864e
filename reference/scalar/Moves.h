// Ops that make, choose and move values without computing, shared by every dialect.
#pragma once

#include "reference/Decoder.h"

namespace lockstep::moves {

/// Fills `to` with what a program sees of the constant `value`. If that is no value of `type`,
/// gives up on the function and returns false.
bool readConstant(Decoder &decoder, mlir::Attribute value, mlir::Type type,
                  llvm::MutableArrayRef<Element> to);
/// The attribute named `value`.
void constant(Decoder &decoder);
/// Also serves for undefined values, which poison safely stands for.
void poison(Decoder &decoder);

/// A vector of the numbers of its lanes.
void step(Decoder &decoder);

/// Chooses per position, or as a whole if the condition is a scalar. Poison on the side not chosen
/// is dropped.
void select(Decoder &decoder);

/// Keeps the bits. If the counts differ, lower components hold lower bits.
void bitcast(Decoder &decoder);

/// The bits of a scalar for the current execution, or nothing if they are unknown or poison.
std::optional<llvm::APInt> bitsOf(const Element *element, const Scalar &scalar, bool oneExecution);

/// Reads a member of a composite, or replaces one, at a constant `path`.
void extract(Decoder &decoder, llvm::ArrayRef<int64_t> path);
void insert(Decoder &decoder, mlir::Value composite, mlir::Value member,
            llvm::ArrayRef<int64_t> path);
/// Joins the operands.
void concatenate(Decoder &decoder);
/// Picks from the two operands' components; a negative index gives poison.
void shuffle(Decoder &decoder, llvm::ArrayRef<int64_t> indices);

/// The operands are a vector and an index, or a vector, a component and an index.
void extractDynamic(Decoder &decoder, Fault outOfRange);
void insertDynamic(Decoder &decoder, Fault outOfRange);

} // namespace lockstep::moves
