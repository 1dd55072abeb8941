# poolgen_fetch_packages(RESULT NAME REQUIREMENTS) installs the pinned Python packages of a file, once,
# into the user's cache. RESULT is their folder, or empty after a warning if pip fails. They suit
# POOLGEN_PYTHON, the python3 on PATH, whose version POOLGEN_PYTHON_TAG gives.

execute_process(
  COMMAND python3 -c [[import sys; print(sys.implementation.cache_tag, sys.executable, sep=";")]]
  OUTPUT_VARIABLE POOLGEN_PYTHON OUTPUT_STRIP_TRAILING_WHITESPACE)
list(POP_FRONT POOLGEN_PYTHON POOLGEN_PYTHON_TAG)

function(poolgen_fetch_packages result name requirements)
  cmake_path(ABSOLUTE_PATH requirements)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${requirements}")
  file(SHA1 "${requirements}" pins)
  string(SUBSTRING "${pins}" 0 12 pins)
  set(destination "${POOLGEN_USER_CACHE}/${name}-${POOLGEN_PYTHON_TAG}-${pins}")
  set(${result} "${destination}" PARENT_SCOPE)
  if(NOT EXISTS "${destination}")
    file(LOCK "${destination}.lock" GUARD FUNCTION)
  endif()
  if(EXISTS "${destination}")
    return()
  endif()

  message(STATUS "Fetching ${name} into ${destination}")
  set(staging "${destination}.partial")
  file(REMOVE_RECURSE "${staging}")
  execute_process(
    COMMAND python3 -m pip install --requirement "${requirements}" --target "${staging}" --no-deps
            --only-binary :all: --no-user --no-compile --disable-pip-version-check --quiet
    RESULT_VARIABLE status ERROR_VARIABLE complaint)
  if(NOT status EQUAL 0 OR NOT EXISTS "${staging}")
    message(WARNING "Going on without ${name}, which needs Python 3.10 or later, pip and a package "
                    "index. `python3 -m pip` gave: ${status}\n${complaint}")
    set(${result} "" PARENT_SCOPE)
    return()
  endif()
  # Nothing here uses the packages' scripts, or ONNX's many megabytes of test data.
  file(REMOVE_RECURSE "${staging}/bin" "${staging}/onnx/backend/test" "${staging}/onnx/test")
  # This bytecode stays valid in a copy, whose files have other times.
  execute_process(COMMAND python3 -m compileall -qq --invalidation-mode unchecked-hash "${staging}")
  file(RENAME "${staging}" "${destination}")
endfunction()
