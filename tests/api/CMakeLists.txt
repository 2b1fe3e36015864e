lockstep_test(ApiTests MatcherTest.cpp USES LockstepApi)

# The lit tests build this example as a project of its own. Here it is only for clang-tidy.
file(GLOB example ${PROJECT_SOURCE_DIR}/examples/downstream/*.cpp)
add_library(DownstreamExample OBJECT EXCLUDE_FROM_ALL ${example})
target_link_libraries(DownstreamExample PRIVATE Lockstep::Oracle GTest::gmock)
