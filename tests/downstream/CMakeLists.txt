# The examples as part of this build, which also shows them to the linters.
add_subdirectory("${PROJECT_SOURCE_DIR}/examples" examples)

# Only to give the linters these programs' flags and header.
poolgen_add_library(downstream_pooling MANIFEST project/net.toml)
poolgen_add_library(downstream_open MANIFEST open/open.toml)
add_library(downstream_sources OBJECT EXCLUDE_FROM_ALL
  open/direct.c open/plans.cpp project/app.c project/direct.c)
target_link_libraries(downstream_sources PRIVATE downstream_open downstream_pooling)

# add_downstream_test(LABEL SCRIPT ARGUMENT...)
function(add_downstream_test label script)
  string(MAKE_C_IDENTIFIER "${script};${ARGN}" name)
  string(REGEX REPLACE "^run_|_$" "" name "${name}")
  add_test(NAME downstream.${name}
           COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${script}" "${PROJECT_BINARY_DIR}" ${ARGN})
  set_tests_properties(downstream.${name} PROPERTIES
    SKIP_RETURN_CODE 77 TIMEOUT 3600 LABELS "${label}")
  if(label)
    set_tests_properties(downstream.${name} PROPERTIES RESOURCE_LOCK downstream)
  endif()
endfunction()

add_downstream_test("" shapes)
add_downstream_test(full shapes generic)

if(POOLGEN_INSTALL)
  add_downstream_test("" run find_package Ninja)
  add_downstream_test("" prefix)
  add_downstream_test(full run find_package "Unix Makefiles")
  add_downstream_test(full run find_package "Unix Makefiles" aarch64)
  add_downstream_test(full run examples Ninja)
  add_downstream_test(full run examples Ninja aarch64)
endif()

# These build poolgen again, through ccache where there is one.
foreach(route IN ITEMS add_subdirectory FetchContent)
  add_downstream_test(full run ${route} "Unix Makefiles")
  add_downstream_test(full run ${route} Ninja)
endforeach()
add_downstream_test(full run add_subdirectory Ninja aarch64)
add_downstream_test(full pip wheel)
add_downstream_test(full pip git)
