file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(poolgen_command ${sources})
add_executable(poolgen::poolgen ALIAS poolgen_command)
set_target_properties(poolgen_command PROPERTIES OUTPUT_NAME poolgen EXPORT_NAME poolgen)
target_link_libraries(poolgen_command PRIVATE poolgen_report poolgen_tuner poolgen_json)
target_include_directories(poolgen_command SYSTEM PRIVATE "${POOLGEN_CLI11_INCLUDE_DIR}")
set_property(SOURCE command_line.cpp PROPERTY
  COMPILE_DEFINITIONS POOLGEN_VERSION="${PROJECT_VERSION}")
# These do little work, and their libraries compile in half the time unoptimised.
set_property(SOURCE command_line.cpp json_report.cpp PROPERTY COMPILE_OPTIONS -O0)
