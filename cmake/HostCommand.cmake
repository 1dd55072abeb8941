# For a project that includes poolgen while it cross-compiles. The command has to run on the build
# machine, so a second build makes it with that machine's compiler.

set(POOLGEN_HOST_C_COMPILER cc CACHE STRING "The build machine's C compiler")
set(POOLGEN_HOST_CXX_COMPILER c++ CACHE STRING "The build machine's C++ compiler")

include(ExternalProject)
set(host_dir "${PROJECT_BINARY_DIR}/host")
set(host_command "${host_dir}/bin/poolgen")
set(host_worker "${host_dir}/libexec/poolgen/poolgen-compile")
ExternalProject_Add(poolgen_host
  SOURCE_DIR "${PROJECT_SOURCE_DIR}"
  BINARY_DIR "${host_dir}"
  CMAKE_ARGS
    # Otherwise the environment's settings, which are meant for the target, would apply.
    -DCMAKE_TOOLCHAIN_FILE= -DCMAKE_C_FLAGS= -DCMAKE_CXX_FLAGS= -DCMAKE_EXE_LINKER_FLAGS=
    "-DCMAKE_C_COMPILER=${POOLGEN_HOST_C_COMPILER}"
    "-DCMAKE_CXX_COMPILER=${POOLGEN_HOST_CXX_COMPILER}"
    "-DHalide_ROOT=${Halide_ROOT}"
    -DPOOLGEN_BUILD_TESTS=OFF -DPOOLGEN_BUILD_AARCH64=OFF "-DPOOLGEN_FETCH_ONNX=${POOLGEN_FETCH_ONNX}"
  BUILD_ALWAYS ON
  BUILD_BYPRODUCTS "${host_command}" "${host_worker}"
  INSTALL_COMMAND "")

add_executable(poolgen::poolgen IMPORTED GLOBAL)
add_executable(poolgen::compile IMPORTED GLOBAL)
set_target_properties(poolgen::poolgen PROPERTIES IMPORTED_LOCATION "${host_command}")
set_target_properties(poolgen::compile PROPERTIES IMPORTED_LOCATION "${host_worker}")
add_dependencies(poolgen::poolgen poolgen_host)
