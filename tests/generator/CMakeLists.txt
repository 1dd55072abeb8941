add_executable(generator_tests library_test.cpp manifest_test.cpp support_test.cpp)
target_compile_definitions(generator_tests PRIVATE
  POOLGEN_RUNTIME_INCLUDE_DIR="${PROJECT_SOURCE_DIR}/runtime/include")
target_compile_options(generator_tests PRIVATE -O0)
target_link_libraries(generator_tests PRIVATE poolgen_generator GTest::gmock GTest::gtest_main)
add_test(NAME generator COMMAND generator_tests)

add_executable(workaround_tests workarounds_test.cpp)
target_compile_options(workaround_tests PRIVATE -O0)
target_link_libraries(workaround_tests PRIVATE poolgen_test_cases GTest::gtest_main)
gtest_discover_tests(workaround_tests DISCOVERY_MODE PRE_TEST)
