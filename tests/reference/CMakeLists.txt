lockstep_library(LockstepEvaluate Evaluate.cpp USES LockstepReference)

lockstep_test(ReferenceTests
  CaseTest.cpp
  FloatSamples.cpp
  FunctionTest.cpp
  IeeeTest.cpp
  IntegerTest.cpp
  IntervalTest.cpp
  ValuesTest.cpp
  USES LockstepEvaluate mpfr)
target_compile_definitions(ReferenceTests PRIVATE
  LOCKSTEP_REFERENCE_CASES="${CMAKE_CURRENT_SOURCE_DIR}/cases")
