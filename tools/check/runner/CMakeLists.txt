# The runner is also cross-built, so it may use only the runtime and the reference.
find_package(Threads REQUIRED)

add_library(poolgen_stream STATIC stream.cpp)
target_compile_options(poolgen_stream PRIVATE -O2 -fno-exceptions)

add_library(poolgen_protocol STATIC protocol.cpp)
target_link_libraries(poolgen_protocol PUBLIC poolgen_reference)
target_include_directories(poolgen_protocol SYSTEM PRIVATE "${POOLGEN_CEREAL_INCLUDE_DIR}")

add_executable(poolgen-runner
  bench.cpp cpu_executor.cpp cuda_device.cpp gpu_executor.cpp guarded_buffer.cpp guarded_call.cpp
  kernel.cpp main.cpp opencl_device.cpp operand_memory.cpp simulated_executor.cpp supervisor.cpp
  verify.cpp)
target_link_libraries(poolgen-runner
  PRIVATE poolgen_protocol poolgen_stream Threads::Threads ${CMAKE_DL_LIBS})
# It travels to machines with another C++ library, or none.
target_link_options(poolgen-runner PRIVATE -static-libstdc++ -static-libgcc -Wl,--gc-sections)
set_target_properties(poolgen-runner PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${POOLGEN_HELPER_DIR}")

# The emulator loads this, so it is for the machine that compiles.
if(NOT CMAKE_CROSSCOMPILING)
  add_library(poolgen-count MODULE count_plugin.cpp)
  set_target_properties(poolgen-count PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${POOLGEN_HELPER_DIR}")
  add_dependencies(poolgen-runner poolgen-count poolgen-simulator)
endif()
