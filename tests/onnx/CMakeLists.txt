include("${PROJECT_SOURCE_DIR}/cmake/PythonPackages.cmake")
poolgen_fetch_packages(onnx onnx "${PROJECT_SOURCE_DIR}/tools/onnx/onnx_import/requirements.txt")
poolgen_fetch_packages(onnxruntime onnxruntime requirements.txt)

function(add_import_test name label)
  add_test(NAME import.${name} COMMAND "${POOLGEN_PYTHON}" -B -m unittest -v test_${name}
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set(environment "PYTHONPATH=${onnx}:${onnxruntime}" "POOLGEN=$<TARGET_FILE:poolgen_command>"
                  "POOLGEN_SHARED_DIR=${POOLGEN_SHARED_DIR}")
  set_tests_properties(import.${name} PROPERTIES
    ENVIRONMENT "${environment}" LABELS "${label}" TIMEOUT 1800
    SKIP_REGULAR_EXPRESSION "OK \\(skipped")
endfunction()

add_import_test(reading "")
add_import_test(bad_input full)
add_import_test(against_ort full)
add_import_test(shared_models full)
add_import_test(spellings "")
add_import_test(fusing full)
add_import_test(convert_basics "")
add_import_test(convert full)
add_import_test(convert_files full)
add_import_test(mmcv full)

# These need ONNX Runtime's C++ package or torchvision, which come with the peers.
set(with_peers "${PROJECT_SOURCE_DIR}/tools/bench/peers/python" -B -m)
add_test(NAME import.convert_from_cpp
         COMMAND ${with_peers} unittest discover -s "${CMAKE_CURRENT_SOURCE_DIR}" -p test_abi.py)
add_test(NAME import.convert_exports COMMAND ${with_peers} converted.main --seconds 0)
set_tests_properties(import.convert_from_cpp import.convert_exports PROPERTIES
  SKIP_RETURN_CODE 77 TIMEOUT 1800 LABELS full
  ENVIRONMENT "POOLGEN=$<TARGET_FILE:poolgen_command>;POOLGEN_PREFIX=${PROJECT_BINARY_DIR}")
