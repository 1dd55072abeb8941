# Only `tools/dev gpu-bundle` and its tests need this.
add_executable(poolgen-pack EXCLUDE_FROM_ALL pack.cpp)
target_link_libraries(poolgen-pack PRIVATE poolgen_harness)
