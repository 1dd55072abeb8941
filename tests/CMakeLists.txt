add_subdirectory(peers)
add_subdirectory(runtime)
