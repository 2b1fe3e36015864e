# libFuzzer, and the instrumentation of lowerings/. The harness itself is never instrumented.

option(LOCKSTEP_SANITIZE "Build lowerings/ with ASan, UBSan and libFuzzer's counters" OFF)
option(LOCKSTEP_COVERAGE "Build lowerings/ with counters for llvm-cov" OFF)

set(runtime ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/lib)
foreach(library fuzzer fuzzer_no_main)
  string(TOUPPER LIB${library} variable)
  find_library(${variable} NAMES clang_rt.${library}-${CMAKE_SYSTEM_PROCESSOR} clang_rt.${library}
    HINTS ${runtime}/linux ${runtime}/${LLVM_HOST_TRIPLE} REQUIRED)
endforeach()

if(LOCKSTEP_SANITIZE)
  # Only edges count: the values that MLIR compares say nothing about a generator's choices.
  set(LOCKSTEP_SANITIZER_FLAGS -O1 -gline-tables-only -fsanitize=address,undefined
    -fno-sanitize-recover=all -fsanitize-coverage=inline-8bit-counters,pc-table)
  add_library(LockstepSanitizers OBJECT ${CMAKE_CURRENT_LIST_DIR}/Sanitizers.cpp)
  # The shared header was compiled without sanitizers.
  lockstep_precompile(LockstepSanitizedHeader)
  target_compile_options(LockstepSanitizedHeader PRIVATE ${LOCKSTEP_SANITIZER_FLAGS})
endif()

function(lockstep_instrument target)
  if(LOCKSTEP_SANITIZE)
    target_precompile_headers(${target} REUSE_FROM LockstepSanitizedHeader)
    target_compile_options(${target} PRIVATE ${LOCKSTEP_SANITIZER_FLAGS})
    target_link_options(${target} INTERFACE -fsanitize=address,undefined)
    target_link_libraries(${target} INTERFACE LockstepSanitizers $<TARGET_OBJECTS:LockstepSanitizers>)
  endif()
  if(LOCKSTEP_COVERAGE)
    # Workers end without running exit handlers, so the counters live in the file itself.
    set(flags -fprofile-instr-generate -fprofile-continuous)
    target_compile_options(${target} PRIVATE ${flags} -fcoverage-mapping)
    target_link_options(${target} INTERFACE ${flags})
  endif()
endfunction()
