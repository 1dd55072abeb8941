find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

add_test(NAME speed_sweep.units
         COMMAND Python3::Interpreter -B -m unittest test_draws test_sweep_summary
         WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(speed_sweep.units PROPERTIES
  ENVIRONMENT "PYTHONPATH=${PROJECT_SOURCE_DIR}/tools/bench")

add_test(NAME speed_sweep.estimates
         COMMAND "${PROJECT_SOURCE_DIR}/tools/bench/peers/run" estimates --only 0
                 --build "${PROJECT_BINARY_DIR}")
set_tests_properties(speed_sweep.estimates PROPERTIES
  PASS_REGULAR_EXPRESSION "windows[^|]* \\| fixed \\| 1 \\| [1-9]\\.[0-9][0-9] ")

# This installs the peers on first use, and is skipped where that fails. It asserts nothing of speed.
add_test(NAME speed_sweep.with_peers
         COMMAND "${PROJECT_SOURCE_DIR}/tools/bench/peers/python" -B -m unittest discover
                 -s "${CMAKE_CURRENT_SOURCE_DIR}" -p test_measuring.py)
set_tests_properties(speed_sweep.with_peers PROPERTIES
  ENVIRONMENT "POOLGEN_BUILD=${PROJECT_BINARY_DIR}" SKIP_RETURN_CODE 77 TIMEOUT 1800 LABELS full)
