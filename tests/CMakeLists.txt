add_subdirectory(peers)
