lockstep_executable(lockstep-bench Baseline.cpp Campaigns.cpp Commands.cpp Discovery.cpp Engines.cpp
  Faults.cpp Main.cpp MatVec.cpp Measure.cpp MobileNet.cpp Reduction.cpp Reference.cpp
  SparseProduct.cpp Workloads.cpp USES LockstepFuzz)
target_compile_definitions(lockstep-bench PRIVATE
  LOCKSTEP_BUILD_DIR="${PROJECT_BINARY_DIR}" LOCKSTEP_CORPUS_DIR="${PROJECT_SOURCE_DIR}/corpus"
  LLVM_TOOLS_DIR="${LLVM_TOOLS_BINARY_DIR}")
add_dependencies(lockstep-bench lockstep lockstep-opt LockstepFaults LockstepPasses)
