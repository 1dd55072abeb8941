cmake_minimum_required(VERSION 3.22)
project(poolgen VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "A compiler for pooling kernels")

option(POOLGEN_BUILD_TESTS "Build poolgen's tests" ${PROJECT_IS_TOP_LEVEL})
option(POOLGEN_BUILD_AARCH64 "Cross-build the AArch64 runner if possible" ${PROJECT_IS_TOP_LEVEL})
option(POOLGEN_INSTALL "Add poolgen's install rules" ${PROJECT_IS_TOP_LEVEL})
option(POOLGEN_FETCH_ONNX "Fetch the packages of `poolgen import`" ${PROJECT_IS_TOP_LEVEL})
option(POOLGEN_WERROR "Treat compiler warnings as errors" OFF)
set(POOLGEN_SANITIZE "" CACHE STRING "What to pass to -fsanitize=, such as address,undefined")
set(POOLGEN_WORKER "" CACHE FILEPATH "Another build's poolgen-compile, to use in place of a new one")

include(cmake/BuildSettings.cmake)
include(cmake/PoolgenAddLibrary.cmake)
if(POOLGEN_BUILD_TESTS)
  enable_testing()
endif()

add_subdirectory(runtime)

if(CMAKE_CROSSCOMPILING AND PROJECT_IS_TOP_LEVEL)
  include(cmake/TargetSide.cmake)
  return()
elseif(CMAKE_CROSSCOMPILING)
  include(cmake/HostCommand.cmake)
  return()
endif()

# With the headers, the build tree can stand in for an installed prefix.
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/runtime/include" "${PROJECT_BINARY_DIR}/include" SYMBOLIC)

include(cmake/SystemPackages.cmake)
include(cmake/Halide.cmake)
add_subdirectory(schedules)
add_subdirectory(generator)
add_subdirectory(tools)

if(POOLGEN_BUILD_AARCH64)
  include(cmake/AArch64Build.cmake)
endif()
if(POOLGEN_INSTALL)
  include(cmake/Install.cmake)
endif()
if(POOLGEN_BUILD_TESTS)
  add_subdirectory(tests)
endif()
