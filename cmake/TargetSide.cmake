# The rest of a cross build of poolgen by itself: only what runs on the target, which is the runner,
# the operator for ONNX Runtime and the runtime's tests. None of it needs Halide.

find_path(POOLGEN_CEREAL_INCLUDE_DIR cereal/cereal.hpp REQUIRED NO_CMAKE_FIND_ROOT_PATH)
add_subdirectory(tools/check/reference)
add_subdirectory(tools/check/runner)
add_subdirectory(tools/onnx/operator)

if(POOLGEN_BUILD_TESTS)
  if(POOLGEN_GOOGLETEST_SOURCE_DIR)
    # The build machine's GoogleTest binaries are of no use on the target.
    add_subdirectory("${POOLGEN_GOOGLETEST_SOURCE_DIR}" googletest EXCLUDE_FROM_ALL)
    foreach(library gtest gtest_main gmock gmock_main)
      target_compile_options(${library} PRIVATE -O0 -w)
    endforeach()
  else()
    find_package(GTest REQUIRED)
  endif()
  include(GoogleTest)
  add_subdirectory(tests/runtime)
endif()
