lockstep_library(LockstepApi Oracle.cpp USES LockstepFuzz)
