find_package(SPIRV-Tools REQUIRED CONFIG)
find_path(VULKAN_HEADERS vulkan/vulkan_raii.hpp REQUIRED)

lockstep_library(LockstepBackends
  Barrier.cpp
  Compiler.cpp
  Context.cpp
  CpuTime.cpp
  Finishing.cpp
  Inspect.cpp
  LinkedCompiler.cpp
  Pipeline.cpp
  Rewrites.cpp
  Worker.cpp
  cpu/Aggregates.cpp
  cpu/Calls.cpp
  cpu/CpuBackend.cpp
  cpu/Entry.cpp
  cpu/FastSelection.cpp
  cpu/Finisher.cpp
  cpu/Jit.cpp
  cpu/Outliner.cpp
  cpu/Runtime.cpp
  outside/OutsideCompiler.cpp
  outside/Spelling.cpp
  outside/Tool.cpp
  vulkan/Buffer.cpp
  vulkan/BufferOps.cpp
  vulkan/Device.cpp
  vulkan/Flatten.cpp
  vulkan/Kernel.cpp
  vulkan/MathOps.cpp
  vulkan/Memory.cpp
  vulkan/Shader.cpp
  vulkan/ShaderBuilder.cpp
  vulkan/SparseOps.cpp
  vulkan/TensorOps.cpp
  vulkan/VulkanBackend.cpp
  USES LockstepReference LockstepLowerings SPIRV-Tools-static mlir_c_runner_utils)
target_include_directories(LockstepBackends SYSTEM PRIVATE ${VULKAN_HEADERS})
set_source_files_properties(Barrier.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS
  "-fno-exceptions;-fno-unwind-tables;-fno-asynchronous-unwind-tables;-fno-sanitize=all;-fno-lto")
