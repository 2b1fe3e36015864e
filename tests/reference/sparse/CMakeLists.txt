lockstep_test(SparseReferenceTests ../CaseTest.cpp ../tensors/Coverage.cpp ReorderingTest.cpp
  USES LockstepEvaluate)
target_compile_definitions(SparseReferenceTests PRIVATE
  LOCKSTEP_REFERENCE_CASES="${CMAKE_CURRENT_SOURCE_DIR}/cases"
  "LOCKSTEP_DIALECTS=\"sparse_tensor vector\"")
