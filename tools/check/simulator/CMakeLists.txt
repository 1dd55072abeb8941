# Executes PTX behind CUDA's driver API. Whoever uses it opens it in place of libcuda.so.1.
add_library(poolgen-simulator MODULE
  driver.cpp global_memory.cpp launch.cpp shared_memory.cpp warp.cpp
  estimate/costs.cpp estimate/estimator.cpp estimate/meter.cpp
  instructions/conversions.cpp instructions/decoder.cpp instructions/floats.cpp
  instructions/integers.cpp instructions/memory.cpp instructions/movement.cpp instructions/reals.cpp
  ptx/flow.cpp ptx/module.cpp ptx/names.cpp ptx/syntax.cpp ptx/type.cpp)
# Each instruction must round once, in the mode that it names.
target_compile_options(poolgen-simulator PRIVATE -frounding-math -ffp-contract=off)
# The loops over a warp's threads take nearly all of the time.
set_source_files_properties(
  global_memory.cpp launch.cpp shared_memory.cpp warp.cpp estimate/meter.cpp
  instructions/conversions.cpp instructions/floats.cpp instructions/integers.cpp
  instructions/memory.cpp instructions/movement.cpp instructions/reals.cpp
  PROPERTIES COMPILE_OPTIONS -O2)
set_target_properties(poolgen-simulator PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${POOLGEN_HELPER_DIR}" CXX_VISIBILITY_PRESET hidden)
