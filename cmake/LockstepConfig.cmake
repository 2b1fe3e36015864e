# find_package(Lockstep): the programs Lockstep::lockstep and Lockstep::lockstep-opt.

include(${CMAKE_CURRENT_LIST_DIR}/LockstepTargets.cmake)

# lockstep_add_gate(<name> <flag>...): a CTest test that runs `lockstep gate` with those flags.
function(lockstep_add_gate name)
  add_test(NAME ${name} COMMAND Lockstep::lockstep gate ${ARGN})
endfunction()
