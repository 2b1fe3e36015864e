lockstep_executable(lockstep
  CheckCommand.cpp
  ConformCommand.cpp
  DoctorCommand.cpp
  Flags.cpp
  FuzzCommand.cpp
  GateCommand.cpp
  Main.cpp
  ReportCommand.cpp
  ReduceCommand.cpp
  RunCommand.cpp
  USES LockstepFuzz ${LIBFUZZER_NO_MAIN})
target_compile_definitions(lockstep PRIVATE LOCKSTEP_VERSION="${PROJECT_VERSION}")

# `gate` finds its corpus in the same place beside a built and an installed program.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/lockstep)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/corpus ${PROJECT_BINARY_DIR}/share/lockstep/corpus SYMBOLIC)
