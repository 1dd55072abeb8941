add_library(poolgen_compiler STATIC
  ../pipelines/empty.cpp
  ../pipelines/interface.cpp
  ../pipelines/numbers.cpp
  builders.cpp
  compile.cpp
  cpu_module.cpp
  operand_binding.cpp
  scratch.cpp
)
target_link_libraries(poolgen_compiler PRIVATE poolgen_scheduling PUBLIC poolgen_schedules)
target_precompile_headers(poolgen_compiler REUSE_FROM poolgen_scheduling)
