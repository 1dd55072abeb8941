include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
find_package(Threads REQUIRED)

add_subdirectory(support)

# Only poolgen-compile links this, and so Halide.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS pipelines/*.cpp builders/*.cpp lowering/*.cpp)
add_library(poolgen_compiler STATIC ${sources})
target_link_libraries(poolgen_compiler PRIVATE poolgen_scheduling PUBLIC poolgen_schedules poolgen_support)
target_precompile_headers(poolgen_compiler REUSE_FROM poolgen_scheduling)

file(GLOB sources CONFIGURE_DEPENDS library/*.cpp manifest/*.cpp)
add_library(poolgen_generator STATIC
  ${sources} worker/cache.cpp worker/kernel_batch.cpp worker/worker.cpp)
target_include_directories(poolgen_generator SYSTEM PRIVATE
  "${POOLGEN_XXHASH_INCLUDE_DIR}" "${POOLGEN_TOMLPLUSPLUS_INCLUDE_DIR}")
target_link_libraries(poolgen_generator
  PUBLIC poolgen_support poolgen_schedules
  PRIVATE Threads::Threads)
file(GLOB embedded "${PROJECT_SOURCE_DIR}/runtime/embedded/*.h")
foreach(file "${PROJECT_SOURCE_DIR}/runtime/include/poolgen_library.h" ${embedded})
  poolgen_embed(poolgen_generator "${file}")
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
  add_executable(poolgen-compile worker/main.cpp)
  add_executable(poolgen::compile ALIAS poolgen-compile)
  target_compile_definitions(poolgen-compile PRIVATE POOLGEN_HALIDE_ID="${POOLGEN_HALIDE_ID}")
  target_link_libraries(poolgen-compile PRIVATE poolgen_compiler)
  set_target_properties(poolgen-compile PROPERTIES
    EXPORT_NAME compile RUNTIME_OUTPUT_DIRECTORY "${POOLGEN_HELPER_DIR}")
endif()
add_dependencies(poolgen_generator poolgen-compile)
