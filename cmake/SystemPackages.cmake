# Names every missing system library at once, for builds that tools/dev has not prepared, such as
# pip's or another project's.

function(poolgen_require_headers)
  set(missing "")
  set(pairs ${ARGN})
  while(pairs)
    list(POP_FRONT pairs package header)
    set(poolgen_header_dir NOTFOUND)
    find_path(poolgen_header_dir "${header}" NO_CACHE)
    if(NOT poolgen_header_dir)
      string(APPEND missing " ${package}")
    endif()
  endwhile()
  if(missing)
    message(FATAL_ERROR "poolgen needs some libraries' headers. On Debian or Ubuntu, run:\n"
                        "  apt-get install${missing}\n"
                        "Elsewhere, install their equivalents, or add them to CMAKE_PREFIX_PATH.")
  endif()
endfunction()

poolgen_require_headers(
  libcereal-dev cereal/cereal.hpp
  libcli11-dev CLI/CLI.hpp
  libdlpack-dev dlpack/dlpack.h
  libtomlplusplus-dev toml++/toml.h
  libxxhash-dev xxhash.h
  nlohmann-json3-dev nlohmann/json.hpp)
