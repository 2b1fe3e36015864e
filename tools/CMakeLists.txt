add_subdirectory(lockstep-opt)
