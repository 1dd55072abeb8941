add_library(faulty_kernels MODULE faulty_kernels.cpp faulty_open_kernels.cpp
                                  trusting_kernels.cpp)
target_include_directories(faulty_kernels PRIVATE
  "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/runtime/include")

add_library(runner_stand_in_cuda MODULE stand_in_cuda.cpp)
set_target_properties(runner_stand_in_cuda PROPERTIES OUTPUT_NAME cuda SUFFIX .so.1)

add_executable(harness_test harness_test.cpp npy_test.cpp runner_test.cpp)
target_compile_definitions(harness_test PRIVATE
  POOLGEN_FAULTY_KERNELS="$<TARGET_FILE:faulty_kernels>"
  POOLGEN_STAND_IN_CUDA_DIR="$<TARGET_FILE_DIR:runner_stand_in_cuda>")
target_link_libraries(harness_test PRIVATE poolgen_harness poolgen_stream GTest::gmock_main)
add_dependencies(harness_test faulty_kernels runner_stand_in_cuda)
gtest_discover_tests(harness_test DISCOVERY_MODE PRE_TEST)
