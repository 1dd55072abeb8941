# Defines the imported target poolgen::halide, from Halide_ROOT or else from its makers' wheel, which
# is fetched once into the user's cache. Halide's own CMake package needs CMake 3.28 and lies under
# lib64, which Debian's CMake skips, so the header and the library are found directly.

set(POOLGEN_HALIDE_VERSION 21.0.0)
set(halide_wheel_sha256 3686c2b4c9aed1e26e1e55631608b2c4a4c3fe2d4386505ba1921859adb683ab)

include("${CMAKE_CURRENT_LIST_DIR}/Download.cmake")

function(poolgen_fetch_halide destination)
  set(otherwise "Or install Halide ${POOLGEN_HALIDE_VERSION} yourself and pass -DHalide_ROOT=DIR.")
  if(NOT CMAKE_HOST_SYSTEM_NAME STREQUAL "Linux" OR NOT CMAKE_HOST_SYSTEM_PROCESSOR STREQUAL "x86_64")
    message(FATAL_ERROR "Halide's wheel needs Linux on x86-64: build there. ${otherwise}")
  endif()
  # Only the C++ library is used. The fixed tags pick one file whatever Python is installed.
  poolgen_download("${destination}" "halide==${POOLGEN_HALIDE_VERSION}" ${halide_wheel_sha256}
                   "${otherwise}" --only-binary :all: --implementation cp --python-version 3.11
                   --abi cp311 --platform manylinux_2_28_x86_64)
endfunction()

if(Halide_ROOT)
  set(halide_root "${Halide_ROOT}")
elseif(NOT "$ENV{Halide_ROOT}" STREQUAL "")
  set(halide_root "$ENV{Halide_ROOT}")
else()
  set(halide_wheel "${POOLGEN_USER_CACHE}/halide-${POOLGEN_HALIDE_VERSION}")
  if(NOT EXISTS "${halide_wheel}")
    poolgen_fetch_halide("${halide_wheel}")
  endif()
  set(halide_root "${halide_wheel}/halide")
endif()

find_path(halide_include_dir Halide.h PATHS "${halide_root}" PATH_SUFFIXES include
          NO_DEFAULT_PATH NO_CACHE)
find_library(POOLGEN_HALIDE_FILE Halide PATHS "${halide_root}" PATH_SUFFIXES lib lib64
             NO_DEFAULT_PATH NO_CACHE)
if(NOT halide_include_dir OR NOT POOLGEN_HALIDE_FILE)
  message(FATAL_ERROR "${halide_root} lacks include/Halide.h or lib/libHalide.so")
endif()

add_library(poolgen::halide SHARED IMPORTED)
set_target_properties(poolgen::halide PROPERTIES
  IMPORTED_LOCATION "${POOLGEN_HALIDE_FILE}"
  INTERFACE_INCLUDE_DIRECTORIES "${halide_include_dir}")

# Tells one Halide from another in the keys of cached kernels.
file(SHA1 "${halide_include_dir}/Halide.h" halide_header_sha1)
file(SIZE "${POOLGEN_HALIDE_FILE}" halide_library_bytes)
set(POOLGEN_HALIDE_ID "${halide_header_sha1}-${halide_library_bytes}")
