# find_package(Lockstep): the targets and the function that docs/library.md describes.

include(${CMAKE_CURRENT_LIST_DIR}/LockstepTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Gate.cmake)
