foreach(sanitizers IN ITEMS address,undefined thread)
  string(REGEX REPLACE ",.*" "" name "${sanitizers}")
  add_test(NAME sanitizers.${name}
           COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run" "${PROJECT_BINARY_DIR}" ${sanitizers})
  set_tests_properties(sanitizers.${name} PROPERTIES LABELS full TIMEOUT 7200)
endforeach()
