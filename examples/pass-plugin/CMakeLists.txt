# A pass plugin that builds by itself, against any MLIR 22 with shared libraries.
cmake_minimum_required(VERSION 3.25)
project(StrengthReduction LANGUAGES C CXX)

find_package(MLIR REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)

add_library(StrengthReduction MODULE StrengthReduction.cpp)
set_target_properties(StrengthReduction PROPERTIES PREFIX "" CXX_STANDARD 20)
target_include_directories(StrengthReduction SYSTEM PRIVATE
  ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
target_link_libraries(StrengthReduction PRIVATE MLIR LLVM)
