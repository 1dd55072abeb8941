add_executable(kernel_sweep draws.cpp main.cpp ../kernels/coverage.cpp)
target_link_libraries(kernel_sweep PRIVATE poolgen_test_cases)

add_test(NAME sweep.resumes COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/resumes" $<TARGET_FILE:kernel_sweep>)
add_test(NAME sweep.slice COMMAND kernel_sweep --draws 100)
add_test(NAME sweep.large_cuda COMMAND kernel_sweep --draws 40 --target cuda --open 0 --large 100)
add_test(NAME sweep.dynamic_cuda
         COMMAND kernel_sweep --draws 40 --target cuda --open 100 --only compile)
add_test(NAME sweep.nehalem
         COMMAND kernel_sweep --draws 40 --target x86-sse4 --runner "qemu-x86_64 -cpu Nehalem")
set_tests_properties(sweep.slice sweep.nehalem sweep.large_cuda sweep.dynamic_cuda
                     PROPERTIES LABELS full TIMEOUT 1800)
