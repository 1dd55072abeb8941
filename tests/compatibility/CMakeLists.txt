foreach(set IN ITEMS 1 2 3 4 6 7)
  add_test(NAME compatibility.${set}
           COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run" "${PROJECT_BINARY_DIR}"
                   "${CMAKE_CURRENT_SOURCE_DIR}/${set}" "$<TARGET_FILE:poolgen_stand_in_driver>")
  set_tests_properties(compatibility.${set} PROPERTIES SKIP_RETURN_CODE 77)

  # Only to give the linters the program's flags and header.
  poolgen_add_library(compatibility_${set} MANIFEST ${set}/sample.toml)
  add_library(compatibility_${set}_program OBJECT EXCLUDE_FROM_ALL ${set}/program.c)
  target_link_libraries(compatibility_${set}_program PRIVATE compatibility_${set})
endforeach()
