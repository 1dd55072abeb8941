add_executable(kernel_sweep draws.cpp main.cpp)
target_link_libraries(kernel_sweep PRIVATE poolgen_test_cases)

add_test(NAME sweep.resumes COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/resumes" $<TARGET_FILE:kernel_sweep>)
add_test(NAME sweep.slice COMMAND kernel_sweep --draws 100)
set_tests_properties(sweep.slice PROPERTIES LABELS full TIMEOUT 1800)
