# The targets that other projects use. They have the same names here and in the installed package.

# A copy of each public header goes under `lockstep/`, so that no other name reaches an include path.
foreach(header
    api/Matchers.h
    api/Oracle.h
    lowerings/Passes.h
    lowerings/arith_to_spirv/ArithToSPIRV.h
    lowerings/sparse_vectorize/SparseVectorize.h
    lowerings/spirv_to_llvm/SPIRVToLLVM.h
    lowerings/spirv_tosa/Ops.h
    lowerings/tosa_to_linalg/TosaToLinalg.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(READ ${header} text)
  string(REGEX REPLACE "#include \"(api|lowerings)/" "#include \"lockstep/\\1/" text "${text}")
  file(CONFIGURE OUTPUT include/lockstep/${header} CONTENT "@text@" @ONLY)
endforeach()

# Lockstep::<name> links `library` and brings the headers, but none of Lockstep's own settings.
function(lockstep_public_library name library)
  set(target LockstepPublic${name})
  add_library(${target} INTERFACE)
  add_library(Lockstep::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(${target} INTERFACE cxx_std_17)
  target_include_directories(${target} SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS}
    $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include> $<INSTALL_INTERFACE:include>)
  target_link_libraries(${target} INTERFACE $<LINK_ONLY:${library}>)
endfunction()

lockstep_public_library(Lowerings LockstepLowerings)
lockstep_public_library(Oracle LockstepApi)
add_executable(Lockstep::lockstep ALIAS lockstep)
add_executable(Lockstep::lockstep-opt ALIAS lockstep-opt)
