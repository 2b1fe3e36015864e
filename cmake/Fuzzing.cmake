# libFuzzer, and the instrumentation of lowerings/. The harness itself is never instrumented.

option(LOCKSTEP_SANITIZE "Build lowerings/ with ASan, UBSan and libFuzzer's counters" OFF)
option(LOCKSTEP_COVERAGE "Build lowerings/ with counters for llvm-cov" OFF)

set(runtime ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/lib)
foreach(library fuzzer fuzzer_no_main)
  string(TOUPPER LIB${library} variable)
  find_library(${variable} NAMES clang_rt.${library}-${CMAKE_SYSTEM_PROCESSOR} clang_rt.${library}
    HINTS ${runtime}/linux ${runtime}/${LLVM_HOST_TRIPLE} REQUIRED)
endforeach()

function(lockstep_instrument target)
  if(LOCKSTEP_SANITIZE)
    # The shared header was compiled without sanitizers.
    set_target_properties(${target} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
    # Only edges count: the values that MLIR compares say nothing about a generator's choices.
    target_compile_options(${target} PRIVATE -O1 -gline-tables-only -fsanitize=address,undefined
      -fno-sanitize-recover=all -fsanitize-coverage=inline-8bit-counters,pc-table)
    target_link_options(${target} INTERFACE -fsanitize=address,undefined)
    add_library(LockstepSanitizers OBJECT ${PROJECT_SOURCE_DIR}/cmake/Sanitizers.cpp)
    target_link_libraries(${target} INTERFACE LockstepSanitizers $<TARGET_OBJECTS:LockstepSanitizers>)
  endif()
  if(LOCKSTEP_COVERAGE)
    # Workers end without running exit handlers, so the counters live in the file itself.
    set(flags -fprofile-instr-generate -fprofile-continuous)
    target_compile_options(${target} PRIVATE ${flags} -fcoverage-mapping)
    target_link_options(${target} INTERFACE ${flags})
  endif()
endfunction()
