add_executable(cli_tests command_test.cpp)
target_compile_definitions(cli_tests PRIVATE POOLGEN_COMMAND="$<TARGET_FILE:poolgen_command>")
target_compile_options(cli_tests PRIVATE -O0)
target_link_libraries(cli_tests PRIVATE
  poolgen_harness poolgen_json GTest::gmock GTest::gtest_main)
add_dependencies(cli_tests poolgen_command)
add_test(NAME cli COMMAND cli_tests)
