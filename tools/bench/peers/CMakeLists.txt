# tools/bench/peers/run compiles these itself, once it has installed the peers. This target only gives
# editors and linters their flags.
add_library(poolgen_peer_sources OBJECT EXCLUDE_FROM_ALL
  native/autoscheduled.cpp native/count_main.cpp native/emulated_plan.cpp native/job.cpp
  native/onednn.cpp native/ort.cpp native/plain_loop.cpp native/plan.cpp native/table.cpp
  native/xnnpack.cpp)
target_link_libraries(poolgen_peer_sources PRIVATE poolgen_runtime poolgen::halide)
