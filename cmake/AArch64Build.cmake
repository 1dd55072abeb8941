# Where there is a cross compiler, builds poolgen a second time, for AArch64. That gives the runner
# and the ONNX Runtime operator that `--target arm-neon` needs, and the runtime's tests to run
# under the emulator.

find_program(POOLGEN_AARCH64_COMPILER aarch64-linux-gnu-g++)
if(NOT POOLGEN_AARCH64_COMPILER)
  message(STATUS "No aarch64-linux-gnu-g++, so arm-neon kernels cannot be run from this build")
  return()
endif()

find_program(POOLGEN_AARCH64_EMULATOR qemu-aarch64)
set(POOLGEN_GOOGLETEST_SOURCE_DIR /usr/src/googletest CACHE PATH "GoogleTest's sources")
set(aarch64_tests OFF)
if(POOLGEN_BUILD_TESTS AND POOLGEN_AARCH64_EMULATOR AND EXISTS "${POOLGEN_GOOGLETEST_SOURCE_DIR}")
  set(aarch64_tests ON)
endif()

include(ExternalProject)
set(aarch64_dir "${PROJECT_BINARY_DIR}/aarch64")
set(aarch64_runner "${POOLGEN_HELPER_DIR}/poolgen-runner-aarch64")
set(aarch64_operator "${POOLGEN_HELPER_DIR}/libpoolgen_ort-aarch64.a")
ExternalProject_Add(poolgen_aarch64
  SOURCE_DIR "${PROJECT_SOURCE_DIR}"
  BINARY_DIR "${aarch64_dir}"
  CMAKE_ARGS
    "-DCMAKE_TOOLCHAIN_FILE=${CMAKE_CURRENT_LIST_DIR}/aarch64-linux-gnu.cmake"
    # Otherwise the environment's flags, which are meant for the host, would apply.
    -DCMAKE_C_FLAGS= -DCMAKE_CXX_FLAGS= -DCMAKE_EXE_LINKER_FLAGS=
    "-DPOOLGEN_BUILD_TESTS=${aarch64_tests}"
    "-DPOOLGEN_GOOGLETEST_SOURCE_DIR=${POOLGEN_GOOGLETEST_SOURCE_DIR}"
    "-DPOOLGEN_CEREAL_INCLUDE_DIR=${POOLGEN_CEREAL_INCLUDE_DIR}"
    "-DPOOLGEN_WERROR=${POOLGEN_WERROR}"
  BUILD_ALWAYS ON
  INSTALL_COMMAND "${CMAKE_COMMAND}" -E copy_if_different
                  "${aarch64_dir}/libexec/poolgen/poolgen-runner" "${aarch64_runner}"
  COMMAND "${CMAKE_COMMAND}" -E copy_if_different
          "${aarch64_dir}/libexec/poolgen/libpoolgen_ort-aarch64.a" "${aarch64_operator}")
install(FILES "${aarch64_operator}" DESTINATION libexec/poolgen OPTIONAL)
install(PROGRAMS "${aarch64_runner}" DESTINATION libexec/poolgen OPTIONAL)

if(aarch64_tests)
  add_test(NAME runtime_on_aarch64
           COMMAND "${CMAKE_CTEST_COMMAND}" --test-dir "${aarch64_dir}" --output-on-failure
                   --no-tests=error --label-exclude "^full$")
  add_test(NAME runtime_searches_on_aarch64
           COMMAND "${CMAKE_CTEST_COMMAND}" --test-dir "${aarch64_dir}" --output-on-failure
                   --no-tests=error --label-regex "^full$")
  set_tests_properties(runtime_searches_on_aarch64 PROPERTIES LABELS full)
endif()
