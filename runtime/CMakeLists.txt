# The runtime links into plain C programs, so it must not need the C++ standard library's binary.
add_library(poolgen_runtime STATIC
  cpu_run.cpp
  gpu/cuda_launcher.cpp
  gpu/formula.cpp
  gpu/launcher.cpp
  gpu/opencl_launcher.cpp
  kernel_choice.cpp
  extents.cpp
  names.cpp
  numbers.cpp
  open_match.cpp
  open_problem.cpp
  operands.cpp
  plan_api.cpp
  pool.cpp
  problem.cpp
  problem_api.cpp
  problem_builder.cpp
  problem_format.cpp
  problem_keys.cpp
  problem_limits.cpp
  problem_normalise.cpp
  problem_parse.cpp
  run_api.cpp
  run_rules.cpp
  target.cpp
  tensor_api.cpp
  text_writer.cpp)
add_library(poolgen::runtime ALIAS poolgen_runtime)

set_target_properties(poolgen_runtime PROPERTIES EXPORT_NAME runtime)
target_include_directories(poolgen_runtime PUBLIC
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
  "$<INSTALL_INTERFACE:include>")
target_compile_options(poolgen_runtime PRIVATE
  -fno-exceptions -fno-rtti -U_GLIBCXX_ASSERTIONS -ffunction-sections -fdata-sections)
# These lie on the path of every run.
set_source_files_properties(cpu_run.cpp problem_api.cpp run_api.cpp tensor_api.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
target_link_libraries(poolgen_runtime PUBLIC m pthread ${CMAKE_DL_LIBS})
