lockstep_executable(lockstep-bench Baseline.cpp Engines.cpp Faults.cpp Main.cpp MatVec.cpp
  Measure.cpp MobileNet.cpp Reduction.cpp SparseProduct.cpp USES LockstepFuzz)
target_sources(lockstep-bench PRIVATE Commands.cpp Workloads.cpp)
target_compile_definitions(lockstep-bench PRIVATE
  LOCKSTEP_BUILD_DIR="${PROJECT_BINARY_DIR}" LLVM_TOOLS_DIR="${LLVM_TOOLS_BINARY_DIR}")
add_dependencies(lockstep-bench lockstep lockstep-opt LockstepFaults LockstepPasses)
