# poolgen_add_library(<target> MANIFEST <file> [TARGETS <target>...] [NO_FALLBACK] [TUNING <file>
#                     [TUNING_DEVICE <text>] [TUNING_THREADS <n>] [TUNING_CACHES warm|cold]])
#
# Generates a manifest's kernels at build time. Linking <target> gives their header and archive, and
# the runtime if there is an operating system. docs/linking.md is the manual.

# Build tools must know the outputs' names in advance, so the manifest's is read here. Passing it
# back with --name keeps the command and the build in step, even where this reading falls short.
function(_poolgen_library_name result manifest fallback)
  set(${result} "${fallback}" PARENT_SCOPE)
  if(EXISTS "${manifest}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${manifest}")
    file(READ "${manifest}" text)
    string(REGEX REPLACE "#[^\r\n]*" "" text "${text}")
    string(REGEX REPLACE "\\[.*" "" text "${text}")
    if(text MATCHES "[Nn][Aa][Mm][Ee][^A-Za-z0-9_=]*=[^A-Za-z0-9_]*([A-Za-z0-9_]+)")
      set(${result} "${CMAKE_MATCH_1}" PARENT_SCOPE)
    endif()
  endif()
endfunction()

# The toolchain's system as a value of --os.
function(poolgen_system_of_toolchain result)
  if(CMAKE_SYSTEM_NAME STREQUAL "Android")
    set(${result} android PARENT_SCOPE)
  elseif(APPLE)
    set(${result} macos PARENT_SCOPE)
  elseif(WIN32)
    set(${result} windows PARENT_SCOPE)
  elseif(CMAKE_SYSTEM_NAME MATCHES "^Generic")
    set(${result} none PARENT_SCOPE)
  else()
    set(${result} linux PARENT_SCOPE)
  endif()
endfunction()

# The project's compiler as a value of --cc. A C++ compiler compiles the glue as well as a C one.
function(_poolgen_compiler_command result)
  set(language C)
  if(NOT CMAKE_C_COMPILER_LOADED)
    set(language CXX)
  endif()
  set(command "'${CMAKE_${language}_COMPILER}' ${CMAKE_${language}_COMPILER_ARG1}")
  foreach(setting TARGET EXTERNAL_TOOLCHAIN)
    set(flag "${CMAKE_${language}_COMPILE_OPTIONS_${setting}}")
    if(flag AND CMAKE_${language}_COMPILER_${setting})
      string(APPEND command " ${flag}'${CMAKE_${language}_COMPILER_${setting}}'")
    endif()
  endforeach()
  if(CMAKE_SYSROOT)
    string(APPEND command " '--sysroot=${CMAKE_SYSROOT}'")
  endif()
  if(APPLE AND CMAKE_OSX_DEPLOYMENT_TARGET)
    string(APPEND command " -mmacosx-version-min=${CMAKE_OSX_DEPLOYMENT_TARGET}")
  endif()
  set(${result} "${command}" PARENT_SCOPE)
endfunction()

function(poolgen_add_library target)
  cmake_parse_arguments(PARSE_ARGV 1 arg NO_FALLBACK
                        "MANIFEST;TUNING;TUNING_DEVICE;TUNING_THREADS;TUNING_CACHES" TARGETS)
  if(NOT arg_MANIFEST OR arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
    list(JOIN ARGV " " given)
    message(FATAL_ERROR "poolgen_add_library(${given}): expected "
                        "poolgen_add_library(<target> MANIFEST <file> [TARGETS <target>...] "
                        "[NO_FALLBACK] [TUNING <file>])")
  endif()
  if(arg_TARGETS)
    list(JOIN arg_TARGETS "," targets)
  elseif(NOT CMAKE_CROSSCOMPILING)
    set(targets host)
  elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)")
    set(targets arm-neon)
  else()
    set(targets x86-avx512,x86-avx2,x86-sse4)
  endif()

  cmake_path(ABSOLUTE_PATH arg_MANIFEST NORMALIZE OUTPUT_VARIABLE manifest)
  set(tuning "")
  set(flags "")
  if(arg_NO_FALLBACK)
    set(flags --no-fallback)
  endif()
  if(DEFINED arg_TUNING)
    cmake_path(ABSOLUTE_PATH arg_TUNING NORMALIZE OUTPUT_VARIABLE tuning)
    list(APPEND flags --tuning "${tuning}")
  endif()
  foreach(preference IN ITEMS DEVICE THREADS CACHES)
    if(DEFINED arg_TUNING_${preference})
      string(TOLOWER "--tuning-${preference}" flag)
      list(APPEND flags ${flag} "${arg_TUNING_${preference}}")
    endif()
  endforeach()
  string(MAKE_C_IDENTIFIER "${target}" fallback_name)
  _poolgen_library_name(name "${manifest}" "${fallback_name}")
  _poolgen_compiler_command(cc)
  poolgen_system_of_toolchain(system)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/generated/${target}")
  file(MAKE_DIRECTORY "${folder}")

  # The command leaves unchanged files alone, so that nothing downstream is rebuilt for them. The
  # stamp is what tells Make that it has run.
  add_custom_command(
    OUTPUT "${folder}/stamp"
    BYPRODUCTS "${folder}/lib${name}.a" "${folder}/${name}.h"
    COMMAND "$<TARGET_FILE:poolgen::poolgen>" generate "${manifest}" --out "${folder}"
            --name "${name}" --target "${targets}" --os ${system} --cc "${cc}" ${flags}
    COMMAND "${CMAKE_COMMAND}" -E touch "${folder}/stamp"
    DEPENDS "${manifest}" ${tuning}
            "$<TARGET_FILE:poolgen::poolgen>" "$<TARGET_FILE:poolgen::compile>"
    COMMENT "Generating the pooling kernels of ${target}"
    VERBATIM)
  add_custom_target(${target}_generate ALL DEPENDS "${folder}/stamp")
  add_dependencies(${target}_generate poolgen::poolgen poolgen::compile)

  add_library(${target} INTERFACE)
  add_dependencies(${target} ${target}_generate)
  target_include_directories(${target} INTERFACE "${folder}")
  target_link_libraries(${target} INTERFACE "${folder}/lib${name}.a")
  if(NOT system STREQUAL "none")
    target_link_libraries(${target} INTERFACE poolgen::runtime)
  endif()
  if(system STREQUAL "android")
    # Newer devices have pages of 16 KB, and older NDKs align for 4.
    target_link_options(${target} INTERFACE "LINKER:-z,max-page-size=16384")
  endif()
endfunction()
