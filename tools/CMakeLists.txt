add_subdirectory(lockstep)
add_subdirectory(lockstep-opt)
