lockstep_library(LockstepOracles
  Blame.cpp
  Boundary.cpp
  Execution.cpp
  Expectation.cpp
  Explain.cpp
  Graphs.cpp
  Judge.cpp
  Lowering.cpp
  Outcome.cpp
  Program.cpp
  SparseBoundary.cpp
  Verdict.cpp
  Widening.cpp
  USES LockstepBackends LockstepReference)
