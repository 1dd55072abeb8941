find_package(GTest REQUIRED)
include(GoogleTest)
set(POOLGEN_SHARED_DIR "${PROJECT_SOURCE_DIR}/../shared" CACHE PATH
    "Test data from outside the project")

add_subdirectory(support)
add_subdirectory(cli)
add_subdirectory(downstream)
add_subdirectory(generator)
add_subdirectory(harness)
add_subdirectory(kernels)
add_subdirectory(peers)
add_subdirectory(reference)
add_subdirectory(runtime)
