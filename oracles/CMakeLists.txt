lockstep_library(LockstepOracles
  Blame.cpp
  Boundary.cpp
  Expectation.cpp
  Judge.cpp
  Lowering.cpp
  Outcome.cpp
  Program.cpp
  USES LockstepBackends LockstepReference)
