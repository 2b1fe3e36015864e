find_package(GTest REQUIRED)

# lockstep_test(<name> <source>... [USES <library>...]): one GoogleTest binary, run by CTest.
function(lockstep_test name)
  cmake_parse_arguments(ARG "" "" USES ${ARGN})
  lockstep_executable(${name} ${ARG_UNPARSED_ARGUMENTS}
    USES ${ARG_USES} GTest::gmock GTest::gtest_main)
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
endfunction()

add_subdirectory(api)
add_subdirectory(docs)
add_subdirectory(reference)
add_subdirectory(reference/sparse)
add_subdirectory(reference/tensors)
add_subdirectory(reference/tosa)
add_subdirectory(fuzz/conform)
add_subdirectory(fuzz/tosa)

lockstep_test(HarnessTests
  backends/PipelineTest.cpp
  backends/WorkerTest.cpp
  fuzz/GeneratorTest.cpp
  fuzz/InputSearchTest.cpp
  fuzz/KnowledgeTest.cpp
  fuzz/KnownFileTest.cpp
  fuzz/ReductionTest.cpp
  fuzz/ParserTest.cpp
  fuzz/SparseFileTest.cpp
  fuzz/SparseGeneratorTest.cpp
  oracles/JudgeTest.cpp
  USES LockstepFuzz)

add_library(LockstepFaults MODULE faults/Faults.cpp faults/Plant.cpp)
lockstep_configure(LockstepFaults)
set_target_properties(LockstepFaults PROPERTIES PREFIX "" DEFINE_SYMBOL "")

add_subdirectory(../examples/pass-plugin example)
target_link_libraries(StrengthReduction PRIVATE LockstepSettings)

lockstep_test(FolderTests fuzz/FolderTest.cpp USES LockstepFuzz)
target_compile_definitions(FolderTests PRIVATE
  SAMPLE_CAMPAIGN="${CMAKE_CURRENT_SOURCE_DIR}/campaigns/format-1")

find_library(VULKAN_LOADER vulkan REQUIRED)
add_library(FlakyVulkan MODULE faults/FlakyVulkan.cpp)
target_compile_definitions(FlakyVulkan PRIVATE REAL_LOADER="${VULKAN_LOADER}")
set_target_properties(FlakyVulkan PROPERTIES OUTPUT_NAME vulkan SUFFIX .so.1
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/flaky-vulkan)

find_program(LIT lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
add_test(NAME lit COMMAND ${LIT} --succinct --verbose ${CMAKE_CURRENT_SOURCE_DIR}
  --param build=${PROJECT_BINARY_DIR} --param llvm_tools=${LLVM_TOOLS_BINARY_DIR})

# For `./dev test`, which installs Clang's headers.
if(EXISTS ${LLVM_INCLUDE_DIR}/clang/AST/ASTConsumer.h)
  add_library(OwnCodeOnly MODULE lint/OwnCodeOnly.cpp)
  target_include_directories(OwnCodeOnly SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
  set_target_properties(OwnCodeOnly PROPERTIES PREFIX "")
endif()
