add_library(poolgen_tuner STATIC
  proposals.cpp runner_measurer.cpp search.cpp session.cpp space.cpp tuning_store.cpp)
target_link_libraries(poolgen_tuner PUBLIC poolgen_harness)
