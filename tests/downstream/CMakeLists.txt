# The examples as part of this build, which also shows them to the linters.
add_subdirectory("${PROJECT_SOURCE_DIR}/examples" examples)

# Only to give the linters this program's flags and header.
poolgen_add_library(downstream_pooling MANIFEST project/net.toml)
add_library(downstream_sources OBJECT EXCLUDE_FROM_ALL project/app.c)
target_link_libraries(downstream_sources PRIVATE downstream_pooling)

# add_downstream_test(LABEL ROUTE GENERATOR [aarch64]), with the arguments of ./run.
function(add_downstream_test label)
  string(MAKE_C_IDENTIFIER "${ARGN}" name)
  add_test(NAME downstream.${name}
           COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run" "${PROJECT_BINARY_DIR}" ${ARGN})
  set_tests_properties(downstream.${name} PROPERTIES
    SKIP_RETURN_CODE 77 TIMEOUT 3600 LABELS "${label}")
endfunction()

if(POOLGEN_INSTALL)
  add_downstream_test("" find_package Ninja)
  add_downstream_test(full find_package "Unix Makefiles")
  add_downstream_test(full find_package "Unix Makefiles" aarch64)
  add_downstream_test(full examples Ninja)
  add_downstream_test(full examples Ninja aarch64)
endif()

# Each of these builds all of poolgen again.
add_downstream_test(full add_subdirectory "Unix Makefiles")
add_downstream_test(full FetchContent Ninja)
add_downstream_test(full add_subdirectory Ninja aarch64)

add_test(NAME downstream.readme COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/readme" "${PROJECT_BINARY_DIR}")
