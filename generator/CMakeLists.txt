include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
find_package(Threads REQUIRED)
find_path(POOLGEN_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(POOLGEN_TOMLPLUSPLUS_INCLUDE_DIR toml++/toml.h REQUIRED)

add_subdirectory(compiler)
add_subdirectory(support)

add_library(poolgen_generator STATIC
  archive.cpp
  c_compiler.cpp
  cache.cpp
  direct_entry.cpp
  elf_object.cpp
  generic_set.cpp
  glue_text.cpp
  header_text.cpp
  kernel_batch.cpp
  launch_text.cpp
  library.cpp
  manifest.cpp
  names.cpp
  open_entry_text.cpp
  toml_text.cpp
  tuning_choice.cpp
  tuning_file.cpp
  worker.cpp)
target_include_directories(poolgen_generator SYSTEM PRIVATE
  "${POOLGEN_XXHASH_INCLUDE_DIR}" "${POOLGEN_TOMLPLUSPLUS_INCLUDE_DIR}")
target_link_libraries(poolgen_generator
  PUBLIC poolgen_support poolgen_schedules
  PRIVATE Threads::Threads)
foreach(file include/poolgen_library.h cpu_detect.h run_sizes.h run_views.h window_sizes.h)
  poolgen_embed(poolgen_generator "${PROJECT_SOURCE_DIR}/runtime/${file}")
endforeach()

if(POOLGEN_WORKER)
  add_custom_target(poolgen-compile
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${POOLGEN_HELPER_DIR}"
    COMMAND "${CMAKE_COMMAND}" -E create_symlink
            "${POOLGEN_WORKER}" "${POOLGEN_HELPER_DIR}/poolgen-compile")
  add_executable(poolgen::compile IMPORTED GLOBAL)
  set_target_properties(poolgen::compile PROPERTIES IMPORTED_LOCATION "${POOLGEN_WORKER}")
  set_target_properties(poolgen_compiler poolgen_scheduling PROPERTIES EXCLUDE_FROM_ALL ON)
else()
  add_executable(poolgen-compile worker_main.cpp)
  add_executable(poolgen::compile ALIAS poolgen-compile)
  target_compile_definitions(poolgen-compile PRIVATE POOLGEN_HALIDE_ID="${POOLGEN_HALIDE_ID}")
  target_link_libraries(poolgen-compile PRIVATE poolgen_compiler poolgen_support poolgen_schedules)
  set_target_properties(poolgen-compile PROPERTIES
    EXPORT_NAME compile RUNTIME_OUTPUT_DIRECTORY "${POOLGEN_HELPER_DIR}")
endif()
add_dependencies(poolgen_generator poolgen-compile)
