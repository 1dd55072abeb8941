add_library(poolgen_fuzzed_readers OBJECT readers.cpp fuzzer.cpp)
target_link_libraries(poolgen_fuzzed_readers PUBLIC poolgen_runtime)

add_executable(fuzz_tests readers_test.cpp)
target_compile_definitions(fuzz_tests PRIVATE POOLGEN_FUZZ_SEEDS="${CMAKE_CURRENT_SOURCE_DIR}/seeds")
target_compile_options(fuzz_tests PRIVATE -O0)
target_link_libraries(fuzz_tests PRIVATE poolgen_fuzzed_readers poolgen_harness GTest::gtest_main)
add_test(NAME fuzz COMMAND fuzz_tests)

add_test(NAME fuzz.libfuzzer
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run" "${PROJECT_BINARY_DIR}" all -runs=20000 -seed=1)
set_tests_properties(fuzz.libfuzzer PROPERTIES LABELS full SKIP_RETURN_CODE 77 TIMEOUT 3600)

# ./run configures a build that has this. It names the readers' sources, since their libraries would
# bring the rest of the tools with them.
if(POOLGEN_SANITIZE MATCHES fuzzer)
  set(sources generator/manifest/generic_set.cpp generator/manifest/manifest.cpp generator/library/names.cpp
              generator/manifest/toml_text.cpp generator/manifest/tuning_choice.cpp generator/manifest/tuning_file.cpp
              tools/check/harness/npy.cpp tools/check/reference/tensor.cpp)
  list(TRANSFORM sources PREPEND "${PROJECT_SOURCE_DIR}/")
  add_executable(poolgen-fuzz ${sources})
  target_include_directories(poolgen-fuzz SYSTEM PRIVATE "${POOLGEN_TOMLPLUSPLUS_INCLUDE_DIR}")
  target_link_options(poolgen-fuzz PRIVATE -fsanitize=fuzzer)
  target_link_libraries(poolgen-fuzz PRIVATE
    poolgen_fuzzed_readers poolgen_schedules poolgen_support)
endif()
