# Defines the imported target poolgen::halide. Halide's own CMake package needs CMake 3.28 and lies
# under lib64, which Debian's CMake skips, so the header and the library are found directly.

set(POOLGEN_HALIDE_VERSION 21.0.0)
set(halide_wheel "$ENV{HOME}/.cache/poolgen/halide-${POOLGEN_HALIDE_VERSION}/halide")

find_path(POOLGEN_HALIDE_INCLUDE_DIR Halide.h HINTS ${Halide_ROOT} "${halide_wheel}"
          PATH_SUFFIXES include NO_DEFAULT_PATH REQUIRED)
find_library(POOLGEN_HALIDE_LIBRARY Halide HINTS ${Halide_ROOT} "${halide_wheel}"
             PATH_SUFFIXES lib lib64 NO_DEFAULT_PATH REQUIRED)

add_library(poolgen::halide SHARED IMPORTED)
set_target_properties(poolgen::halide PROPERTIES
  IMPORTED_LOCATION "${POOLGEN_HALIDE_LIBRARY}"
  INTERFACE_INCLUDE_DIRECTORIES "${POOLGEN_HALIDE_INCLUDE_DIR}")
