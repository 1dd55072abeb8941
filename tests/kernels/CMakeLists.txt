add_executable(kernels_test coverage.cpp avx512_test.cpp fused_test.cpp kernels_test.cpp open_windows_test.cpp
                            roi_test.cpp sliding_test.cpp streaming_test.cpp target_checks.cpp training_test.cpp
                            transposed_test.cpp f16_test.cpp given_boxes.cpp rotated_test.cpp volumes_test.cpp)
target_link_libraries(kernels_test PRIVATE poolgen_test_cases GTest::gtest_main ${CMAKE_DL_LIBS})
gtest_discover_tests(kernels_test DISCOVERY_MODE PRE_TEST TEST_FILTER "Kernels_*")
gtest_discover_tests(kernels_test DISCOVERY_MODE PRE_TEST TEST_FILTER "FullKernels_*"
                     PROPERTIES LABELS full)
