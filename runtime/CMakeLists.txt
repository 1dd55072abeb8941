# The runtime links into plain C programs, so it must not need the C++ standard library's binary.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(poolgen_runtime STATIC ${sources})
add_library(poolgen::runtime ALIAS poolgen_runtime)

set_target_properties(poolgen_runtime PROPERTIES EXPORT_NAME runtime)
target_include_directories(poolgen_runtime PUBLIC
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
  "$<INSTALL_INTERFACE:include>")
# For poolgen.hpp. CMake refuses this feature in a folder that has only C, once another has C++.
target_compile_features(poolgen_runtime PUBLIC "$<$<BOOL:$<CXX_COMPILER_ID>>:cxx_std_17>")
target_compile_options(poolgen_runtime PRIVATE
  -fno-exceptions -fno-rtti -U_GLIBCXX_ASSERTIONS -ffunction-sections -fdata-sections)
# These lie on the path of every run.
set_source_files_properties(cpu/run.cpp plan/problem_api.cpp plan/run_api.cpp plan/tensor_api.cpp
  PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)

if(WIN32)
  target_compile_definitions(poolgen_runtime PRIVATE _WIN32_WINNT=0x0A00)
  target_link_libraries(poolgen_runtime PUBLIC synchronization)
elseif(NOT APPLE)
  # One object without landing pads would take that protection from the whole program.
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)")
    target_compile_options(poolgen_runtime PRIVATE -mbranch-protection=standard)
  else()
    target_compile_options(poolgen_runtime PRIVATE -fcf-protection=full)
  endif()
  target_link_libraries(poolgen_runtime PUBLIC m ${CMAKE_DL_LIBS})
  if(NOT CMAKE_SYSTEM_NAME STREQUAL "Android")  # whose threads are in its libc
    target_link_libraries(poolgen_runtime PUBLIC pthread)
  endif()
endif()
