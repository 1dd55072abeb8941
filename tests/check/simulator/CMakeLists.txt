add_executable(simulator_test estimate_test.cpp faults_test.cpp instructions_test.cpp trial.cpp)
target_compile_definitions(simulator_test PRIVATE
  POOLGEN_SIMULATOR="$<TARGET_FILE:poolgen-simulator>")
target_compile_options(simulator_test PRIVATE -O0)
target_link_libraries(simulator_test PRIVATE GTest::gmock_main ${CMAKE_DL_LIBS})
add_dependencies(simulator_test poolgen-simulator)
gtest_discover_tests(simulator_test DISCOVERY_MODE PRE_TEST)
