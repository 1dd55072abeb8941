add_library(poolgen_test_cases STATIC onnx_cases.cpp random_schedules.cpp shared_cases.cpp
                                      substitute.cpp)
target_compile_definitions(poolgen_test_cases PRIVATE POOLGEN_SHARED_DIR="${POOLGEN_SHARED_DIR}")
target_link_libraries(poolgen_test_cases PUBLIC poolgen_harness)

find_library(POOLGEN_ONNX_LIBRARY onnx_proto)
find_library(POOLGEN_PROTOBUF_LIBRARY protobuf)
if(POOLGEN_ONNX_LIBRARY AND POOLGEN_PROTOBUF_LIBRARY)
  target_compile_definitions(poolgen_test_cases PRIVATE ONNX_ML=1 ONNX_NAMESPACE=onnx)
  target_link_libraries(poolgen_test_cases
    PRIVATE "${POOLGEN_ONNX_LIBRARY}" "${POOLGEN_PROTOBUF_LIBRARY}")
else()
  message(STATUS "No libonnx-dev and libprotobuf-dev, so the tests skip ONNX's cases")
endif()
