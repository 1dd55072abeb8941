set(PORTS_TARGETS x86-avx2 x86-sse4)
add_subdirectory(project)
add_executable(ports_unwind unwind.c)
target_link_libraries(ports_unwind PRIVATE ports)
add_library(ports_bare OBJECT EXCLUDE_FROM_ALL project/bare.c)  # only for the linters

add_test(NAME ports.linux COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/linux" "${PROJECT_BINARY_DIR}")
set_tests_properties(ports.linux PROPERTIES SKIP_RETURN_CODE 77)

if(POOLGEN_INSTALL)
  foreach(system IN ITEMS clang aarch64 android macos windows none)
    add_test(NAME ports.${system}
             COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run" "${PROJECT_BINARY_DIR}" ${system})
    set_tests_properties(ports.${system} PROPERTIES
      SKIP_RETURN_CODE 77 TIMEOUT 3600 LABELS full RESOURCE_LOCK downstream)
  endforeach()
endif()
