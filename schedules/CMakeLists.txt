file(GLOB_RECURSE with_halide CONFIGURE_DEPENDS *_schedules.cpp grid.cpp halide_header.cpp)
file(GLOB_RECURSE rules CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM rules ${with_halide})

# The rules, which the command uses without loading Halide.
add_library(poolgen_schedules STATIC ${rules})
target_link_libraries(poolgen_schedules PUBLIC poolgen_runtime)

# Applying a schedule's parameters to a pipeline's stages.
add_library(poolgen_scheduling STATIC ${with_halide})
target_link_libraries(poolgen_scheduling PUBLIC poolgen_schedules poolgen::halide)
# This code only describes pipelines, so its speed is irrelevant and its build time is not.
target_compile_options(poolgen_scheduling PUBLIC -O0)
target_precompile_headers(poolgen_scheduling PRIVATE <Halide.h>)
