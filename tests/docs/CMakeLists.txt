include("${PROJECT_SOURCE_DIR}/cmake/PythonPackages.cmake")
poolgen_fetch_packages(numpy onnx "${PROJECT_SOURCE_DIR}/tools/onnx/onnx_import/requirements.txt")
poolgen_fetch_packages(onnxruntime onnxruntime "${PROJECT_SOURCE_DIR}/tests/onnx/requirements.txt")

function(add_docs_test name label)
  add_test(NAME docs.${name}
           COMMAND "${POOLGEN_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/run_page.py"
                   "${PROJECT_BINARY_DIR}" ${ARGN})
  set_tests_properties(docs.${name} PROPERTIES
    ENVIRONMENT "PYTHONPATH=${numpy}:${onnxruntime}" LABELS "${label}"
    SKIP_RETURN_CODE 77 TIMEOUT 3600)
endfunction()

file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*.md")
add_docs_test(all_examples_are_known "" --read-only "${PROJECT_SOURCE_DIR}/README.md" ${pages})
if(POOLGEN_INSTALL)
  add_docs_test(README "" "${PROJECT_SOURCE_DIR}/README.md")
  foreach(page IN LISTS pages)
    cmake_path(GET page STEM name)
    add_docs_test(${name} full "${page}")
  endforeach()
endif()

add_test(NAME docs.wrong_examples_fail COMMAND "${POOLGEN_PYTHON}" -B -m unittest test_run_page
         WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(docs.wrong_examples_fail PROPERTIES
  ENVIRONMENT "POOLGEN_BUILD=${PROJECT_BINARY_DIR}")

# Only to give the linters this program's flags and header.
add_library(docs_sources OBJECT EXCLUDE_FROM_ALL files/app.c)
target_link_libraries(docs_sources PRIVATE resnet)
