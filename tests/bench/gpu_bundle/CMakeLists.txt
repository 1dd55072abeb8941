find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
set_target_properties(poolgen-pack PROPERTIES EXCLUDE_FROM_ALL OFF)

set(environment
  "PYTHONPATH=${PROJECT_SOURCE_DIR}/tools/bench:${CMAKE_CURRENT_SOURCE_DIR}"
  "POOLGEN_BUILD=${PROJECT_BINARY_DIR}"
  "STAND_IN_CUDA_DIR=$<TARGET_FILE_DIR:runner_stand_in_cuda>")

find_path(POOLGEN_CUDNN_HEADERS cudnn.h PATHS /usr/local/cuda/include)
find_path(POOLGEN_CUDA_HEADERS cuda_runtime_api.h PATHS /usr/local/cuda/include)
if(POOLGEN_CUDNN_HEADERS AND POOLGEN_CUDA_HEADERS)
  add_library(stand_in_cudnn MODULE stand_in/cudnn.cpp)
  target_include_directories(stand_in_cudnn SYSTEM PRIVATE
    "${POOLGEN_CUDNN_HEADERS}" "${POOLGEN_CUDA_HEADERS}")
  set_target_properties(stand_in_cudnn PROPERTIES OUTPUT_NAME cudnn SUFFIX .so.9)
  list(APPEND environment "STAND_IN_CUDNN_DIR=$<TARGET_FILE_DIR:stand_in_cudnn>")
endif()

add_test(NAME gpu_bundle.without_peers
         COMMAND Python3::Interpreter -B -m unittest test_folder test_supervision)
add_test(NAME gpu_bundle.with_peers
         COMMAND "${PROJECT_SOURCE_DIR}/tools/bench/peers/python" -B -m unittest discover
                 -s "${CMAKE_CURRENT_SOURCE_DIR}" -p test_peers.py)
set_tests_properties(gpu_bundle.without_peers gpu_bundle.with_peers PROPERTIES
  ENVIRONMENT "${environment}")
set_tests_properties(gpu_bundle.with_peers PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1800 LABELS full)
