# The package loads this with ctypes. Building it needs no Python, and one file serves all versions.
add_library(poolgen-python MODULE binding.c targets.cpp)
set_property(SOURCE targets.cpp PROPERTY COMPILE_OPTIONS -fno-exceptions)
target_include_directories(poolgen-python SYSTEM PRIVATE "${POOLGEN_DLPACK_INCLUDE_DIR}")
target_link_libraries(poolgen-python PRIVATE
  -Wl,--whole-archive poolgen_runtime -Wl,--no-whole-archive)
target_link_options(poolgen-python PRIVATE -Wl,-Bsymbolic)
set_target_properties(poolgen-python PROPERTIES
  PREFIX "" LINKER_LANGUAGE C LIBRARY_OUTPUT_DIRECTORY "${POOLGEN_HELPER_DIR}")
add_dependencies(poolgen_command poolgen-python)
if(POOLGEN_INSTALL)
  install(TARGETS poolgen-python DESTINATION libexec/poolgen)
endif()
