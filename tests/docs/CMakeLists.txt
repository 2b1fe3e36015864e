lockstep_executable(supported-ops SupportedOps.cpp USES LockstepFuzz)
