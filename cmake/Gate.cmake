# lockstep_add_gate(<name> <flag>...): a CTest test that runs `lockstep gate` with those flags.
function(lockstep_add_gate name)
  add_test(NAME ${name} COMMAND Lockstep::lockstep gate ${ARGN})
  # As a subproject, Lockstep builds its program only if something depends on it.
  if(NOT TARGET lockstep-for-gates)
    add_custom_target(lockstep-for-gates ALL)
    add_dependencies(lockstep-for-gates Lockstep::lockstep)
  endif()
endfunction()
