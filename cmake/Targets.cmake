# Compiler settings and the precompiled header that every Lockstep target shares.

add_library(LockstepSettings INTERFACE)
target_include_directories(LockstepSettings INTERFACE ${PROJECT_SOURCE_DIR})
target_include_directories(LockstepSettings SYSTEM INTERFACE
  ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
target_link_libraries(LockstepSettings INTERFACE MLIR LLVM)
# The reference computes with host floats, so the compiler must not fuse them.
target_compile_options(LockstepSettings INTERFACE
  -fPIC -ffp-contract=off -fvisibility-inlines-hidden -Wall -Wextra -Wno-missing-field-initializers
  $<$<BOOL:${LOCKSTEP_WERROR}>:-Werror>
  "$<$<CXX_COMPILER_ID:Clang>:-fno-semantic-interposition;SHELL:-Xclang -fno-pch-timestamp>")

# A target whose precompiled header others can reuse.
function(lockstep_precompile name)
  add_library(${name} OBJECT ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Precompiled.cpp)
  target_link_libraries(${name} PRIVATE LockstepSettings)
  target_precompile_headers(${name} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Precompiled.h)
endfunction()
lockstep_precompile(LockstepPrecompiled)

# lockstep_link(<target> <scope> <library>...). The installed package names other projects'
# libraries by path. So it looks for no package, and a project on another MLIR can still add a gate.
function(lockstep_link target scope)
  foreach(library IN LISTS ARGN)
    get_target_property(imported ${library} IMPORTED)
    if(imported)
      get_target_property(path ${library} LOCATION)
      set(library $<BUILD_INTERFACE:${library}> $<INSTALL_INTERFACE:${path}>)
    endif()
    target_link_libraries(${target} ${scope} ${library})
  endforeach()
endfunction()

# Gives `target` the shared settings and the precompiled header.
function(lockstep_configure target)
  target_link_libraries(${target} PUBLIC $<BUILD_INTERFACE:LockstepSettings>)
  target_precompile_headers(${target} REUSE_FROM LockstepPrecompiled)
endfunction()

# lockstep_library(<name> <source>... [USES <library>...])
function(lockstep_library name)
  cmake_parse_arguments(ARG "" "" USES ${ARGN})
  add_library(${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  lockstep_configure(${name})
  lockstep_link(${name} PUBLIC ${ARG_USES} MLIR LLVM)
endfunction()

# lockstep_executable(<name> <source>... [USES <library>...])
function(lockstep_executable name)
  cmake_parse_arguments(ARG "" "" USES ${ARGN})
  add_executable(${name} ${ARG_UNPARSED_ARGUMENTS})
  # -fPIC from the settings; CMake's -fPIE would not match the precompiled header.
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  lockstep_configure(${name})
  target_link_libraries(${name} PRIVATE ${ARG_USES})
endfunction()
