cmake_minimum_required(VERSION 3.22)
project(poolgen VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "A compiler for pooling kernels")

option(POOLGEN_BUILD_TESTS "Build poolgen's tests" ${PROJECT_IS_TOP_LEVEL})
option(POOLGEN_WERROR "Treat compiler warnings as errors" OFF)

include(cmake/BuildSettings.cmake)

add_subdirectory(runtime)
include(cmake/Halide.cmake)
add_subdirectory(schedules)
add_subdirectory(generator)
add_subdirectory(tools)

if(POOLGEN_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
