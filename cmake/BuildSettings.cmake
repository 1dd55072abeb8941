# Compiler settings and output folders for poolgen's own targets.

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# The build tree is laid out like an installed prefix, since the command finds the programs that it
# runs by a relative path. $<0:> keeps multi-configuration generators from adding a level.
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin$<0:>")
set(POOLGEN_HELPER_DIR "${PROJECT_BINARY_DIR}/libexec/poolgen$<0:>")

# What the build fetches is shared by all of a user's builds.
if(IS_ABSOLUTE "$ENV{XDG_CACHE_HOME}")
  set(POOLGEN_USER_CACHE "$ENV{XDG_CACHE_HOME}/poolgen")
elseif(IS_ABSOLUTE "$ENV{HOME}")
  set(POOLGEN_USER_CACHE "$ENV{HOME}/.cache/poolgen")
else()
  set(POOLGEN_USER_CACHE "${PROJECT_BINARY_DIR}/fetched")
endif()

# The speed that matters is the generated kernels'. -O1 halves the time to build everything else,
# and the few targets with hot loops ask for more.
add_compile_options(-Wall -Wextra -Wshadow $<$<CONFIG:Release>:-O1>)
if(POOLGEN_WERROR)
  add_compile_options(-Werror)
endif()
if(POOLGEN_SANITIZE)
  add_compile_options(-fsanitize=${POOLGEN_SANITIZE} -fno-sanitize-recover=all -g1)
  add_link_options(-fsanitize=${POOLGEN_SANITIZE})
endif()
include_directories("${PROJECT_SOURCE_DIR}")
