# These tests need only the runtime and GoogleTest, so that they also build for AArch64.

add_library(poolgen_stand_in_driver SHARED stand_in_driver.cpp)

add_executable(runtime_tests
  allocation_test.cpp
  dlpack_test.cpp
  expression_test.cpp
  formula_test.cpp
  gpu_launcher_test.cpp
  normalise_test.cpp
  open_plan_test.cpp
  open_problem_test.cpp
  opencl_device_test.cpp
  plan_test.cpp
  problem_line_test.cpp
  run_sizes_test.cpp
  threads_test.cpp)
target_link_libraries(runtime_tests PRIVATE
  poolgen_runtime poolgen_stand_in_driver GTest::gtest_main)
target_compile_definitions(runtime_tests PRIVATE
  POOLGEN_DOCS_DIR="${CMAKE_CURRENT_SOURCE_DIR}/../../docs"
  POOLGEN_LOCALE_DIR="${CMAKE_CURRENT_BINARY_DIR}"
  POOLGEN_STAND_IN_DRIVER="$<TARGET_FILE:poolgen_stand_in_driver>")
target_link_options(runtime_tests PRIVATE
  "LINKER:--wrap=malloc,--wrap=calloc,--wrap=posix_memalign")
# A cross compiler must see DLPack's header, but none of the build machine's others.
find_file(POOLGEN_DLPACK_HEADER dlpack/dlpack.h REQUIRED NO_CMAKE_FIND_ROOT_PATH)
configure_file("${POOLGEN_DLPACK_HEADER}" include/dlpack/dlpack.h COPYONLY)
target_include_directories(runtime_tests SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/include")
# Under emulation the random searches take a minute, and they have nothing to do with the CPU.
if(CMAKE_CROSSCOMPILING)
  set(searches "Normalise.Keeps*:OpenProblem.ClosesTo*:ProblemLine.Whatever*:RunSizes.Agree*")
  add_test(NAME runtime COMMAND runtime_tests "--gtest_filter=-${searches}")
  add_test(NAME runtime_searches COMMAND runtime_tests "--gtest_filter=${searches}")
  set_tests_properties(runtime_searches PROPERTIES LABELS full)
else()
  add_test(NAME runtime COMMAND runtime_tests)
endif()

# A locale with a decimal comma. Its test reports a skip where the system cannot build one.
find_program(POOLGEN_LOCALEDEF localedef)
if(POOLGEN_LOCALEDEF AND EXISTS /usr/share/i18n/locales/de_DE)
  add_custom_command(OUTPUT de_DE/LC_NUMERIC
    COMMAND "${POOLGEN_LOCALEDEF}" -i de_DE -f ISO-8859-1 "${CMAKE_CURRENT_BINARY_DIR}/de_DE")
  target_sources(runtime_tests PRIVATE de_DE/LC_NUMERIC)
endif()

# Linked as the manual says, by the C compiler and with no C++ library. It calls the whole API, so
# every part of the runtime has to link that way.
add_executable(runtime_from_c from_c.c)
set_target_properties(runtime_from_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(runtime_from_c PRIVATE -pedantic)
target_include_directories(runtime_from_c PRIVATE
  "$<TARGET_PROPERTY:poolgen_runtime,INTERFACE_INCLUDE_DIRECTORIES>")
target_link_libraries(runtime_from_c PRIVATE
  "$<TARGET_FILE:poolgen_runtime>" m pthread ${CMAKE_DL_LIBS})
add_dependencies(runtime_from_c poolgen_runtime)
add_test(NAME runtime_from_c COMMAND runtime_from_c)
