# The parts of tools/bench/peers that need no peers.
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

add_test(NAME peers.units
         COMMAND Python3::Interpreter -B -m unittest discover -s "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(peers.units PROPERTIES
  ENVIRONMENT "PYTHONPATH=${PROJECT_SOURCE_DIR}/tools/bench:${PROJECT_SOURCE_DIR}/tests")
