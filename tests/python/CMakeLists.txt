# These take NumPy and PyTorch from the peers' environment, and are skipped where it cannot be had.
function(add_python_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "LABEL" ARGUMENTS)
  add_test(NAME python.${name} COMMAND "${PROJECT_SOURCE_DIR}/tools/bench/peers/python" -B ${arg_ARGUMENTS})
  set_tests_properties(python.${name} PROPERTIES
    SKIP_RETURN_CODE 77 TIMEOUT 1800 LABELS "${arg_LABEL}"
    ENVIRONMENT "POOLGEN_PREFIX=${PROJECT_BINARY_DIR};OMP_NUM_THREADS=1")
endfunction()

set(discover -m unittest discover -s "${CMAKE_CURRENT_SOURCE_DIR}" -p)
add_python_test(units ARGUMENTS ${discover} test_*.py)
foreach(name IN ITEMS backend deploying modules opinfo own_boxes reach tracing)
  add_python_test(${name} LABEL full ARGUMENTS ${discover} full_${name}.py)
endforeach()
add_python_test(compatibility LABEL full
                ARGUMENTS "${PROJECT_SOURCE_DIR}/tests/compatibility/5/program.py")
add_python_test(compatibility_boxes LABEL full
                ARGUMENTS "${PROJECT_SOURCE_DIR}/tests/compatibility/8/boxes_program.py")
# This fails if a converted model's outputs differ, and times nothing.
add_python_test(models LABEL full ARGUMENTS -m models.main --seconds 0)
add_python_test(calls LABEL full ARGUMENTS -m models.calls)
