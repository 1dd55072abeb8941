# The runtime links into plain C programs, so it must not need the C++ standard library's binary.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(poolgen_runtime STATIC ${sources})
add_library(poolgen::runtime ALIAS poolgen_runtime)

set_target_properties(poolgen_runtime PROPERTIES EXPORT_NAME runtime)
target_include_directories(poolgen_runtime PUBLIC
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
  "$<INSTALL_INTERFACE:include>")
target_compile_options(poolgen_runtime PRIVATE
  -fno-exceptions -fno-rtti -U_GLIBCXX_ASSERTIONS -ffunction-sections -fdata-sections)
# These lie on the path of every run.
set_source_files_properties(cpu/run.cpp plan/problem_api.cpp plan/run_api.cpp plan/tensor_api.cpp
  PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
target_link_libraries(poolgen_runtime PUBLIC m pthread ${CMAKE_DL_LIBS})
