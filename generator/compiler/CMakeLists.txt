add_library(poolgen_compiler STATIC
  ../pipelines/axis_reduction.cpp
  ../pipelines/bordered.cpp
  ../pipelines/empty.cpp
  ../pipelines/global.cpp
  ../pipelines/gradient.cpp
  ../pipelines/handouts.cpp
  ../pipelines/index_code.cpp
  ../pipelines/interface.cpp
  ../pipelines/numbers.cpp
  ../pipelines/parameter_gradients.cpp
  ../pipelines/reduction.cpp
  ../pipelines/roi_backward.cpp
  ../pipelines/roi_forward.cpp
  ../pipelines/roi_geometry.cpp
  ../pipelines/roi_taps.cpp
  ../pipelines/roi_values.cpp
  ../pipelines/unpool.cpp
  ../pipelines/window.cpp
  ../pipelines/window_axis.cpp
  ../pipelines/winner.cpp
  builders.cpp
  compile.cpp
  cpu_module.cpp
  fixed_gathers.cpp
  lane_order.cpp
  operand_binding.cpp
  ranged_loops.cpp
  roi_builders.cpp
  read_ahead.cpp
  scratch.cpp
  transposes.cpp
  training_builders.cpp
  whole_vectors.cpp
  window_builders.cpp
)
target_link_libraries(poolgen_compiler PRIVATE poolgen_scheduling PUBLIC poolgen_schedules)
target_precompile_headers(poolgen_compiler REUSE_FROM poolgen_scheduling)
