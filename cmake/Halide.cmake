# Defines the imported target poolgen::halide, from Halide_ROOT or else from its makers' wheel, which
# is fetched once into the user's cache. Halide's own CMake package needs CMake 3.28 and lies under
# lib64, which Debian's CMake skips, so the header and the library are found directly.

set(POOLGEN_HALIDE_VERSION 21.0.0)
set(halide_wheel_sha256 3686c2b4c9aed1e26e1e55631608b2c4a4c3fe2d4386505ba1921859adb683ab)

function(poolgen_fetch_halide destination)
  set(otherwise "Or install Halide ${POOLGEN_HALIDE_VERSION} yourself and pass -DHalide_ROOT=DIR.")
  if(NOT CMAKE_HOST_SYSTEM_NAME STREQUAL "Linux" OR NOT CMAKE_HOST_SYSTEM_PROCESSOR STREQUAL "x86_64")
    message(FATAL_ERROR "Halide's wheel needs Linux on x86-64: build there. ${otherwise}")
  endif()
  file(LOCK "${destination}.lock" GUARD FUNCTION)
  if(EXISTS "${destination}")
    return()
  endif()

  message(STATUS "Fetching Halide ${POOLGEN_HALIDE_VERSION} into ${destination}")
  set(staging "${destination}.partial")
  file(REMOVE_RECURSE "${staging}")
  # Only the C++ library is used. The fixed tags pick one file whatever Python is installed.
  execute_process(
    COMMAND python3 -m pip download "halide==${POOLGEN_HALIDE_VERSION}" --dest "${staging}"
            --no-deps --only-binary :all: --implementation cp --python-version 3.11 --abi cp311
            --platform manylinux_2_28_x86_64 --disable-pip-version-check --quiet
    RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "pip could not download Halide (${status}). It needs python3, pip and a "
                        "package index. ${otherwise}")
  endif()
  file(GLOB wheel "${staging}/*.whl")
  file(SHA256 "${wheel}" sha256)
  if(NOT sha256 STREQUAL halide_wheel_sha256)
    message(FATAL_ERROR "${wheel} has the SHA-256 ${sha256}, not ${halide_wheel_sha256}. Check "
                        "pip's package index. ${otherwise}")
  endif()
  file(ARCHIVE_EXTRACT INPUT "${wheel}" DESTINATION "${staging}")
  file(REMOVE "${wheel}")
  file(RENAME "${staging}" "${destination}")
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
