# Lays out libexec/poolgen/importer, a folder that Python runs: this package, its launcher, and the
# pinned packages in a subfolder named for the Python that they suit.

set(importer_dir "${PROJECT_BINARY_DIR}/libexec/poolgen/importer")
file(GLOB modules CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.py)
list(REMOVE_ITEM modules launch.py)
foreach(module IN LISTS modules)
  configure_file(${module} "${importer_dir}/onnx_import/${module}" COPYONLY)
endforeach()
configure_file(launch.py "${importer_dir}/__main__.py" COPYONLY)
if(POOLGEN_INSTALL)
  install(FILES ${modules} DESTINATION libexec/poolgen/importer/onnx_import)
  install(FILES launch.py DESTINATION libexec/poolgen/importer RENAME __main__.py)
endif()

function(poolgen_fetch_onnx python destination)
  file(LOCK "${destination}.lock" GUARD FUNCTION)
  if(EXISTS "${destination}")
    return()
  endif()
  message(STATUS "Fetching ONNX for `poolgen import` into ${destination}")
  set(staging "${destination}.partial")
  file(REMOVE_RECURSE "${staging}")
  execute_process(
    COMMAND "${python}" -m pip install --requirement "${CMAKE_CURRENT_SOURCE_DIR}/requirements.txt"
            --target "${staging}" --no-deps --only-binary :all: --no-user --no-compile
            --disable-pip-version-check --quiet
    RESULT_VARIABLE status ERROR_VARIABLE complaint)
  if(NOT status EQUAL 0)
    message(WARNING "pip could not install ONNX, so `poolgen import` needs a Python that has it. "
                    "-DPOOLGEN_FETCH_ONNX=OFF skips this step.\n${complaint}")
    return()
  endif()
  # The packages' own tests are half of their size.
  file(GLOB unused "${staging}/bin" "${staging}/onnx/backend/test" "${staging}/onnx/test"
       "${staging}/numpy/tests" "${staging}/numpy/*/tests")
  file(REMOVE_RECURSE ${unused})
  # This bytecode stays valid in a copy, whose files have other times.
  execute_process(COMMAND "${python}" -m compileall -qq --invalidation-mode unchecked-hash
                          "${staging}")
  file(RENAME "${staging}" "${destination}")
endfunction()

if(NOT POOLGEN_FETCH_ONNX)
  return()
endif()
execute_process(
  COMMAND python3 -c [[import sys; print(sys.implementation.cache_tag, sys.executable, sep=";")]]
  OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE)
if(NOT answer)
  message(WARNING "There is no python3, which `poolgen import` needs")
  return()
endif()
list(POP_FRONT answer tag python)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS requirements.txt)
file(SHA1 "${CMAKE_CURRENT_SOURCE_DIR}/requirements.txt" pins)
string(SUBSTRING "${pins}" 0 12 pins)
set(packages "${POOLGEN_USER_CACHE}/onnx-${tag}-${pins}")
poolgen_fetch_onnx("${python}" "${packages}")
if(EXISTS "${packages}")
  file(CREATE_LINK "${packages}" "${importer_dir}/${tag}" SYMBOLIC)
  # The Pythons that suit the packages, for the command to try in turn.
  file(REAL_PATH "${python}" python)
  string(REGEX REPLACE "^cpython-3" "python3." versioned "${tag}")
  file(WRITE "${importer_dir}/pythons" "${python}\n${versioned}\n")
  if(POOLGEN_INSTALL)
    install(DIRECTORY "${packages}/" DESTINATION libexec/poolgen/importer/${tag} MESSAGE_NEVER)
    install(FILES "${importer_dir}/pythons" DESTINATION libexec/poolgen/importer)
  endif()
endif()
