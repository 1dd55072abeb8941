add_executable(gpu_tests device_code_test.cpp estimates_test.cpp library_test.cpp
                         schedules_test.cpp simulate_test.cpp)
target_compile_definitions(gpu_tests PRIVATE
  POOLGEN_COMMAND="$<TARGET_FILE:poolgen_command>"
  POOLGEN_RUNTIME_ARCHIVE="$<TARGET_FILE:poolgen_runtime>"
  POOLGEN_RUNTIME_INCLUDE_DIR="${PROJECT_SOURCE_DIR}/runtime/include"
  POOLGEN_STAND_IN_DRIVER="$<TARGET_FILE:poolgen_stand_in_driver>")
target_compile_options(gpu_tests PRIVATE -O0)
target_link_libraries(gpu_tests PRIVATE
  poolgen_test_cases poolgen_generator poolgen_stand_in_driver GTest::gmock GTest::gtest_main
  poolgen_json ${CMAKE_DL_LIBS})
add_dependencies(gpu_tests poolgen_command)
gtest_discover_tests(gpu_tests DISCOVERY_MODE PRE_TEST TEST_FILTER "-Full*")
gtest_discover_tests(gpu_tests DISCOVERY_MODE PRE_TEST TEST_FILTER "Full*" PROPERTIES LABELS full)
