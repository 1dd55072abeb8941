add_library(poolgen_support STATIC
  compiled_kernel.cpp
  files.cpp
  parallel.cpp
  problem_strings.cpp
  subprocess.cpp)
target_link_libraries(poolgen_support PUBLIC poolgen_runtime)
