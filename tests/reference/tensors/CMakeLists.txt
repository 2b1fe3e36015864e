lockstep_test(TensorReferenceTests ../CaseTest.cpp Coverage.cpp LoopTest.cpp USES LockstepEvaluate)
target_compile_definitions(TensorReferenceTests PRIVATE
  LOCKSTEP_REFERENCE_CASES="${CMAKE_CURRENT_SOURCE_DIR}/cases"
  "LOCKSTEP_DIALECTS=\"affine bufferization index linalg memref ml_program tensor\"")
