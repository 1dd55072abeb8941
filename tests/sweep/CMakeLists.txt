add_executable(kernel_sweep draws.cpp main.cpp)
target_link_libraries(kernel_sweep PRIVATE poolgen_test_cases)

add_test(NAME sweep_slice COMMAND kernel_sweep --draws 100)
set_tests_properties(sweep_slice PROPERTIES LABELS full TIMEOUT 1800)
