add_library(poolgen_harness STATIC harness.cpp npy.cpp runner_link.cpp)
target_link_libraries(poolgen_harness PUBLIC poolgen_generator poolgen_protocol)
add_dependencies(poolgen_harness poolgen-runner)
