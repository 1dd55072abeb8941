# Only `tools/dev gpu-bundle` and its tests need this. It draws the kernel suites' random problems.
add_executable(poolgen-pack EXCLUDE_FROM_ALL
  pack.cpp "${PROJECT_SOURCE_DIR}/tests/support/random_problems.cpp")
target_link_libraries(poolgen-pack PRIVATE poolgen_harness)
