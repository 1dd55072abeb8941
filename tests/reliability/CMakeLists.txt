add_executable(reliability_tests
  limits_test.cpp manual_test.cpp sizes_test.cpp storage_test.cpp typed_files_test.cpp)
target_compile_definitions(reliability_tests PRIVATE
  POOLGEN_COMMAND="$<TARGET_FILE:poolgen_command>" POOLGEN_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  POOLGEN_BUILD_DIR="${PROJECT_BINARY_DIR}" POOLGEN_CTEST="${CMAKE_CTEST_COMMAND}"
  POOLGEN_SANITIZE="${POOLGEN_SANITIZE}")
target_compile_options(reliability_tests PRIVATE -O0)
target_link_libraries(reliability_tests PRIVATE
  poolgen_harness GTest::gmock GTest::gtest_main ${CMAKE_DL_LIBS})
add_dependencies(reliability_tests poolgen_command)

add_test(NAME reliability COMMAND reliability_tests --gtest_filter=-Full*)
add_test(NAME reliability_sizes COMMAND reliability_tests --gtest_filter=FullSizes.*)
add_test(NAME reliability_limits COMMAND reliability_tests --gtest_filter=FullLimits.*)
set_tests_properties(reliability_sizes reliability_limits PROPERTIES LABELS full TIMEOUT 3600)
