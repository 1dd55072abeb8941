# Installed as share/poolgen/CMakeLists.txt, to build the runtime's sources in a project that
# cross-compiles.
project(poolgen_runtime LANGUAGES CXX)
include(BuildSettings.cmake)
add_subdirectory(runtime)
