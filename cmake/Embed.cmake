# poolgen_embed(TARGET FILE) gives TARGET the header "generator/embedded/NAME.h", which holds the
# text of FILE as poolgen::core::embedded::NAME. Generated libraries carry such text, so that they
# need none of poolgen's files and yet share its definitions.
function(poolgen_embed target file)
  cmake_path(GET file STEM name)
  file(READ "${file}" text)
  # Whoever pastes the text pastes what it includes first.
  string(REGEX REPLACE "#(include \"|pragma once)[^\n]*\n" "" text "${text}")
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/include")
  file(CONFIGURE OUTPUT "${folder}/generator/embedded/${name}.h" @ONLY CONTENT [[
#pragma once
namespace poolgen::core::embedded {
inline constexpr const char *@name@ = R"embedded(@text@)embedded";
}
]])
  target_include_directories(${target} PRIVATE "${folder}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
endfunction()
