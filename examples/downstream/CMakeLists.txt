# A compiler with a pass of its own, which links Lockstep's lowerings and is tested by its oracle.
cmake_minimum_required(VERSION 3.25)
project(Downstream LANGUAGES CXX)

set(LOCKSTEP_URL "" CACHE STRING "A git URL to build Lockstep from; empty for an installed one")
if(LOCKSTEP_URL)
  include(FetchContent)
  FetchContent_Declare(Lockstep GIT_REPOSITORY ${LOCKSTEP_URL} GIT_TAG main)
  FetchContent_MakeAvailable(Lockstep)
else()
  find_package(Lockstep 0.1 REQUIRED)
endif()

add_library(Doubling STATIC Doubling.cpp)
target_link_libraries(Doubling PUBLIC Lockstep::Lowerings)

add_executable(my-opt MyOpt.cpp)
target_link_libraries(my-opt PRIVATE Doubling)

include(CTest)
if(BUILD_TESTING)
  find_package(GTest REQUIRED)
  add_executable(DoublingTest DoublingTest.cpp)
  target_link_libraries(DoublingTest PRIVATE Doubling Lockstep::Oracle GTest::gmock_main)
  add_test(NAME matcher COMMAND DoublingTest)

  # Regression programs would go in a folder for each lowering, such as arith-to-spirv/.
  lockstep_add_gate(gate --opt $<TARGET_FILE:my-opt> --pass-pipeline double-by-adding
    --ops arith.muli --types i32 --programs 50 --backend interp
    --corpus ${PROJECT_SOURCE_DIR} --known ${PROJECT_SOURCE_DIR}/known.txt)
endif()
