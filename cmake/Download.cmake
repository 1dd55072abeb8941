# poolgen_download(DESTINATION REQUIREMENT SHA256 OTHERWISE [PIP OPTION...]) has pip fetch one file
# of a package, once, and unpacks it as the folder DESTINATION. pip checks the file's digest before
# it reads it. OTHERWISE is the advice to give if that fails.
include_guard()

function(poolgen_download destination requirement sha256 otherwise)
  if(NOT EXISTS "${destination}")
    file(LOCK "${destination}.lock" GUARD FUNCTION)
  endif()
  if(EXISTS "${destination}")
    return()
  endif()

  # Under `pip install`, only the build's own Python is sure to have pip.
  set(python python3)
  if(SKBUILD)
    set(python "${Python_EXECUTABLE}")
  endif()
  message(STATUS "Fetching ${requirement} into ${destination}")
  set(staging "${destination}.partial")
  file(REMOVE_RECURSE "${staging}")
  file(WRITE "${staging}/pin.txt" "${requirement} --hash=sha256:${sha256}\n")
  execute_process(
    COMMAND "${python}" -m pip download --requirement "${staging}/pin.txt" --dest "${staging}/file"
            --no-deps --disable-pip-version-check --quiet ${ARGN}
    RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "pip could not download ${requirement} (${status}). It needs python3, pip "
                        "and a package index. ${otherwise}")
  endif()
  file(GLOB archive "${staging}/file/*")
  file(ARCHIVE_EXTRACT INPUT "${archive}" DESTINATION "${staging}/unpacked")
  file(RENAME "${staging}/unpacked" "${destination}")
  file(REMOVE_RECURSE "${staging}")
endfunction()
