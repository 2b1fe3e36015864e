lockstep_test(TosaReferenceTests
  ../CaseTest.cpp
  ../tensors/Coverage.cpp
  BoundTest.cpp
  SignatureTest.cpp
  USES LockstepEvaluate)
target_compile_definitions(TosaReferenceTests PRIVATE
  LOCKSTEP_REFERENCE_CASES="${CMAKE_CURRENT_SOURCE_DIR}/cases"
  LOCKSTEP_DIALECTS="tosa")
