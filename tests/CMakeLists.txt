find_package(GTest REQUIRED)

# lockstep_test(<name> <source>... [USES <library>...]): one GoogleTest binary, run by CTest.
function(lockstep_test name)
  cmake_parse_arguments(ARG "" "" USES ${ARGN})
  lockstep_executable(${name} ${ARG_UNPARSED_ARGUMENTS}
    USES ${ARG_USES} GTest::gmock GTest::gtest_main)
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
endfunction()

add_subdirectory(reference)
add_subdirectory(reference/tensors)
add_subdirectory(reference/tosa)
add_subdirectory(fuzz/tosa)
