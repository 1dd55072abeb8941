add_subdirectory(reference)
add_subdirectory(runner)
add_subdirectory(harness)
add_subdirectory(peers)
