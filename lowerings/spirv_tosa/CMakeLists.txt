find_program(MLIR_TBLGEN mlir-tblgen HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)

# lockstep_tablegen(<target> <file.td> <output> <generator>...): gives `target` each output, under
# the path that it would have beside the sources.
function(lockstep_tablegen target source)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated/${folder})
  list(TRANSFORM MLIR_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE includes)
  while(ARGN)
    list(POP_FRONT ARGN name generator)
    set(output ${PROJECT_BINARY_DIR}/generated/${folder}/${name})
    add_custom_command(OUTPUT ${output} DEPENDS ${source} DEPFILE ${output}.d
      COMMAND ${MLIR_TBLGEN} -gen-${generator} -I${PROJECT_SOURCE_DIR} ${includes}
        ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${output} -d ${output}.d --write-if-changed)
    target_sources(${target} PRIVATE ${output})
  endwhile()
  target_include_directories(${target} SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/generated)
endfunction()

lockstep_library(LockstepSpirvTosa Ops.cpp Relations.cpp)
lockstep_tablegen(LockstepSpirvTosa Enums.td Enums.h.inc enum-decls Enums.cpp.inc enum-defs)
lockstep_tablegen(LockstepSpirvTosa Ops.td
  Ops.h.inc op-decls Ops.cpp.inc op-defs Availability.cpp.inc spirv-avail-impls)
lockstep_instrument(LockstepSpirvTosa)
