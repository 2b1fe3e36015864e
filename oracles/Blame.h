// Finds the pass that broke a program, and the rewrite within it.
#pragma once

#include "oracles/Execution.h"
#include "oracles/Lowering.h"

namespace lockstep {

using Compiled = std::variant<Program, CompileFailure>;

/// Whether what some passes made of a program shows the fault; nothing if that cannot be told.
using FaultTest = llvm::function_ref<std::optional<bool>(const Compiled &)>;

/// The test for wrong code. It cannot tell for IR that cannot be interpreted.
std::optional<bool> departsFrom(const Expectation &expectation, const Compiled &compiled,
                                bool isVulkanCode);

struct Culprit {
  std::string pass;
  /// The pipeline of that pass alone, and the program as it found it.
  std::string pipeline;
  Program before;
  /// Whether another pass could as well be at fault.
  bool isGuess = false;
};

/// Runs `pipeline` on `program` pass by pass, up to the first after which the fault shows. If the
/// passes just before that one could not be judged, it is the one among them all that lowered ops
/// of `written`, which is `program` without any wrapper; or else the first that lowered any op. Of
/// several such, it is the one that breaks the last right IR when run alone, or else the last.
std::optional<Culprit> firstFaultyPass(Lowerer &lowerer, const Program &program,
                                       const Program &written, llvm::StringRef pipeline,
                                       FaultTest isFaulty);

/// Who is blamed if no other can be told. A pass that only drops casts is passed over.
std::string lastPassOf(llvm::StringRef pipeline);

/// Whether some kind of op computes in both.
bool sharesOps(const Program &a, const Program &b);

/// Whether the specifications let `lowered` give the wrong value that `execution` got. One
/// execution of it makes all choices alike, and a backend need not.
bool mayGive(mlir::FunctionOpInterface lowered, const Expectation &expectation,
             const Execution &execution);

/// The C++ name of the rewrite pattern at fault, or `folder of` and an op's name; or empty if that
/// cannot be told. `lowerer` must run the linked passes. A conversion cannot be stopped half-way,
/// so there it takes the pattern that converted the op at `place`, if that is given.
std::string faultyRewrite(Lowerer &lowerer, const Culprit &culprit, Place place,
                          FaultTest isFaulty);

} // namespace lockstep
