# A project in plain C that gets poolgen by the route that the test names.
cmake_minimum_required(VERSION 3.22)
project(downstream LANGUAGES C)

if(ROUTE STREQUAL "find_package")
  find_package(poolgen 0.1 REQUIRED)
elseif(ROUTE STREQUAL "add_subdirectory")
  add_subdirectory("${POOLGEN_SOURCE}" "${POOLGEN_BUILD}")
else()
  include(FetchContent)
  FetchContent_Declare(poolgen SOURCE_DIR "${POOLGEN_SOURCE}" BINARY_DIR "${POOLGEN_BUILD}")
  FetchContent_MakeAvailable(poolgen)
endif()

# The target's name need not be the manifest's.
poolgen_add_library(pooling MANIFEST net.toml TUNING net.tuning TUNING_DEVICE "some chip")
add_executable(app app.c)
target_link_libraries(app PRIVATE pooling)
