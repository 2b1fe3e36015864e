add_subdirectory(lockstep)
add_subdirectory(lockstep-fuzz)
add_subdirectory(lockstep-opt)
