# All of libpoolgen_ort.so but a model's kernels, as an archive that `poolgen convert` links them
# with. It is named for its architecture, since a cross build adds one beside the host's.
add_library(poolgen_ort STATIC node.c register.c $<TARGET_OBJECTS:poolgen_runtime>)
target_link_libraries(poolgen_ort PRIVATE poolgen_runtime)
# ONNX Runtime's callbacks have parameters that these have no use for.
target_compile_options(poolgen_ort PRIVATE -Wno-unused-parameter)
set_target_properties(poolgen_ort PROPERTIES
  OUTPUT_NAME poolgen_ort-${CMAKE_SYSTEM_PROCESSOR} ARCHIVE_OUTPUT_DIRECTORY "${POOLGEN_HELPER_DIR}")
if(TARGET poolgen_command)
  add_dependencies(poolgen_command poolgen_ort)
  if(POOLGEN_INSTALL)
    install(TARGETS poolgen_ort DESTINATION libexec/poolgen)
  endif()
endif()
