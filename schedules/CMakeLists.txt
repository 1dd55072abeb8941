# The rules, which the command uses without loading Halide.
add_library(poolgen_schedules STATIC
  algorithms.cpp
  cases.cpp
  cpu/roi_rules.cpp
  cpu/training_rules.cpp
  cpu/global_rules.cpp
  cpu/transposed_rules.cpp
  cpu/window_rules.cpp
  gpu/roi_rules.cpp
  gpu/rules.cpp
  gpu/training_rules.cpp
  gpu/window_rules.cpp
  roi_cases.cpp
  schedule.cpp
  stand_ins.cpp
  training_cases.cpp
  training_geometry.cpp
  window_geometry.cpp
)
target_link_libraries(poolgen_schedules PUBLIC poolgen_runtime)

# Applying a schedule's parameters to a pipeline's stages.
add_library(poolgen_scheduling STATIC
  cpu/roi_schedules.cpp
  cpu/training_schedules.cpp
  cpu/window_schedules.cpp
  gpu/grid.cpp
  gpu/roi_schedules.cpp
  gpu/training_schedules.cpp
  gpu/window_schedules.cpp
  halide_header.cpp
)
target_link_libraries(poolgen_scheduling PUBLIC poolgen_schedules poolgen::halide)
# This code only describes pipelines, so its speed is irrelevant and its build time is not.
target_compile_options(poolgen_scheduling PUBLIC -O0)
target_precompile_headers(poolgen_scheduling PRIVATE <Halide.h>)
