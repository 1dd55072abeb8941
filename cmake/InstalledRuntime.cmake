# Installed as share/poolgen/CMakeLists.txt, to build the runtime's sources in a project that
# cross-compiles, or by themselves.
cmake_minimum_required(VERSION 3.22)
project(poolgen_runtime LANGUAGES CXX)
include(BuildSettings.cmake)
add_subdirectory(runtime)
