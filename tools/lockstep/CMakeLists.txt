lockstep_executable(lockstep
  CheckCommand.cpp
  ConformCommand.cpp
  DoctorCommand.cpp
  Flags.cpp
  FuzzCommand.cpp
  Main.cpp
  ReportCommand.cpp
  ReduceCommand.cpp
  RunCommand.cpp
  USES LockstepFuzz)
target_compile_definitions(lockstep PRIVATE LOCKSTEP_VERSION="${PROJECT_VERSION}")
