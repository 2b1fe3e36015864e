# `cmake --install`, the CMake package, and `cpack -G DEB`.

include(CMakePackageConfigHelpers)

# Otherwise CMake pads the built programs' search path with an empty entry: the current folder.
set_target_properties(lockstep lockstep-opt LockstepPasses PROPERTIES
  INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS lockstep lockstep-opt EXPORT LockstepTargets DESTINATION bin)
install(TARGETS LockstepPasses DESTINATION lib)
install(TARGETS LockstepPublicLowerings LockstepPublicOracle LockstepApi LockstepFuzz LockstepOracles
  LockstepBackends LockstepReference LockstepLowerings LockstepSpirvTosa
  EXPORT LockstepTargets DESTINATION lib/lockstep)
if(LOCKSTEP_SANITIZE)
  install(TARGETS LockstepSanitizers EXPORT LockstepTargets DESTINATION lib/lockstep)
endif()
install(DIRECTORY ${PROJECT_BINARY_DIR}/include/lockstep DESTINATION include)
install(DIRECTORY corpus DESTINATION share/lockstep)
install(DIRECTORY docs examples DESTINATION share/doc/lockstep)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/lockstep)

write_basic_package_version_file(LockstepConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT LockstepTargets NAMESPACE Lockstep:: DESTINATION lib/cmake/Lockstep)
install(FILES cmake/LockstepConfig.cmake cmake/Gate.cmake
  ${PROJECT_BINARY_DIR}/LockstepConfigVersion.cmake DESTINATION lib/cmake/Lockstep)

set(CPACK_PACKAGE_NAME lockstep)
set(CPACK_PACKAGE_CONTACT "The Lockstep maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Differential testing and fuzzing of MLIR lowerings")
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps misses these: libLLVM is found through a link of llvm-22-dev, and the others are
# loaded at run time. Chromium brings SwiftShader.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libllvm22, libvulkan1, chromium-common")
# docs/install.md says what each is for.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "mesa-vulkan-drivers, mlir-22-tools, llvm-22-tools, libmlir-22-dev, llvm-22-dev, spirv-tools")
include(CPack)
