add_library(poolgen_reference STATIC
  boxes.cpp compare.cpp evaluation.cpp fused.cpp inputs.cpp pooling.cpp random_boxes.cpp
  random_expressions.cpp random_problems.cpp random_sizes.cpp ranges.cpp roi_align.cpp roi_pool.cpp
  samples.cpp sizes.cpp tensor.cpp unpool.cpp windows.cpp)
# A fused multiply-add would change the ROI operators' f32 geometry.
target_compile_options(poolgen_reference PRIVATE -O2 -ffp-contract=off)
target_link_libraries(poolgen_reference PUBLIC poolgen_runtime)
