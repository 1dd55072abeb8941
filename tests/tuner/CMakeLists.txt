add_executable(tuner_tests report_test.cpp search_test.cpp tune_command_test.cpp tuning_file_test.cpp)
target_compile_definitions(tuner_tests PRIVATE POOLGEN_COMMAND="$<TARGET_FILE:poolgen_command>")
target_compile_options(tuner_tests PRIVATE -O0)
target_link_libraries(tuner_tests PRIVATE
  poolgen_report poolgen_tuner GTest::gmock GTest::gtest_main)
add_dependencies(tuner_tests poolgen_command)
add_test(NAME tuner COMMAND tuner_tests --gtest_filter=-Slow*)
add_test(NAME tuner_slow COMMAND tuner_tests --gtest_filter=Slow*)
set_tests_properties(tuner_slow PROPERTIES LABELS full)
