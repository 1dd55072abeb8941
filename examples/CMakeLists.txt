# A project that uses poolgen. To build it against an installed prefix:
#
#   cmake -S examples -B build-examples -DCMAKE_PREFIX_PATH=PREFIX
#   cmake --build build-examples && ctest --test-dir build-examples
cmake_minimum_required(VERSION 3.22)
project(poolgen_examples LANGUAGES C CXX)

if(NOT COMMAND poolgen_add_library)
  find_package(poolgen REQUIRED)
endif()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  set(targets arm-neon)
else()
  set(targets x86-avx512 x86-avx2 x86-sse4)
endif()
poolgen_add_library(resnet MANIFEST resnet.toml TARGETS ${targets})
poolgen_add_library(rcnn MANIFEST rcnn.toml TARGETS ${targets})
poolgen_add_library(filters MANIFEST filters.toml TARGETS ${targets})

add_executable(direct_entries direct_entries.c)
target_link_libraries(direct_entries PRIVATE resnet rcnn)

add_executable(plans plans.cpp)
target_link_libraries(plans PRIVATE resnet rcnn)

add_executable(images images.cpp)
target_link_libraries(images PRIVATE filters)

enable_testing()
add_test(NAME examples.direct_entries COMMAND direct_entries)
add_test(NAME examples.plans COMMAND plans)
add_test(NAME examples.images COMMAND images)
