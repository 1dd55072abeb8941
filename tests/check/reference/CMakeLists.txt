add_executable(reference_test
  by_hand_test.cpp compare_test.cpp gradient_test.cpp inputs_test.cpp shared_cases_test.cpp sizes_test.cpp)
target_link_libraries(reference_test PRIVATE poolgen_test_cases GTest::gtest_main)
gtest_discover_tests(reference_test DISCOVERY_MODE PRE_TEST)
