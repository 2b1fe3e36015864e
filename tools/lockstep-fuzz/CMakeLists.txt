lockstep_executable(lockstep-fuzz Target.cpp USES LockstepFuzz ${LIBFUZZER})

# A name for each preset, by which the program knows its lowering.
set(presets ${PROJECT_SOURCE_DIR}/fuzz/Presets.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${presets})
file(STRINGS ${presets} lowerings REGEX "{\\.name = \"")
list(TRANSFORM lowerings REPLACE ".*name = \"([^\"]*)\".*" "\\1")
foreach(lowering IN LISTS lowerings)
  add_custom_command(TARGET lockstep-fuzz POST_BUILD COMMAND ${CMAKE_COMMAND} -E create_symlink
    lockstep-fuzz $<TARGET_FILE:lockstep-fuzz>-${lowering})
endforeach()
