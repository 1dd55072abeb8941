file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(poolgen_support STATIC ${sources})
target_link_libraries(poolgen_support PUBLIC poolgen_runtime)
target_include_directories(poolgen_support SYSTEM PRIVATE "${POOLGEN_CEREAL_INCLUDE_DIR}")
