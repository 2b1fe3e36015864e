lockstep_executable(lockstep-opt Main.cpp USES LockstepLowerings)

# The same passes for `mlir-opt --load-pass-plugin`.
add_library(LockstepPasses MODULE Plugin.cpp)
lockstep_configure(LockstepPasses)
target_link_libraries(LockstepPasses PRIVATE LockstepLowerings)
set_target_properties(LockstepPasses PROPERTIES PREFIX "" DEFINE_SYMBOL "")
target_compile_definitions(LockstepPasses PRIVATE LOCKSTEP_VERSION="${PROJECT_VERSION}")
