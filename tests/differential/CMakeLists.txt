# These install their peers on first use, and are skipped only where that fails.
function(add_peer_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "LABEL" COMMAND)
  add_test(NAME differential.${name} COMMAND ${arg_COMMAND})
  set_tests_properties(differential.${name} PROPERTIES
    SKIP_RETURN_CODE 77 TIMEOUT 1800 LABELS "${arg_LABEL}")
endfunction()

set(run "${CMAKE_CURRENT_SOURCE_DIR}/run" --build "${PROJECT_BINARY_DIR}")
set(peers "${PROJECT_SOURCE_DIR}/tools/bench/peers")

add_peer_test(quick COMMAND ${run} --count 33)
add_peer_test(finite_differences COMMAND ${run} --finite-differences --count 11)
add_peer_test(boxes LABEL full COMMAND ${run} --families rotated,volume --count 24)
add_peer_test(box_differences LABEL full
              COMMAND ${run} --families rotated,volume --finite-differences --count 8)
add_peer_test(conventions LABEL full
              COMMAND "${peers}/python" -m differential.conventions --build "${PROJECT_BINARY_DIR}")
add_peer_test(filters LABEL full
              COMMAND "${peers}/python" -m differential.filters --build "${PROJECT_BINARY_DIR}")
add_peer_test(checks LABEL full COMMAND "${peers}/python" -m unittest differential.test_checks)
# These fail if any contender's result is wrong, and assert nothing about speed.
add_peer_test(benchmark LABEL full COMMAND "${peers}/run" --build "${PROJECT_BINARY_DIR}"
              --layers "${peers}/other_layers.txt"
              --only crnn_pool3,efficientnet_b0_head,light_head --threads 2 --seconds 0)
add_peer_test(box_benchmark LABEL full COMMAND "${peers}/run" boxes --build "${PROJECT_BINARY_DIR}"
              --only text_crops,adaptive_bwd,scan_masks,video_tubes_bwd --seconds 0)
add_peer_test(fused_benchmark LABEL full COMMAND "${peers}/run" fused --build "${PROJECT_BINARY_DIR}"
              --only poolformer,threshold --layout nchw --seconds 0)
