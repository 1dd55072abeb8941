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

if(POOLGEN_FETCH_ONNX)
  include("${PROJECT_SOURCE_DIR}/cmake/PythonPackages.cmake")
  poolgen_fetch_packages(packages onnx requirements.txt)
else()
  set(packages "")
endif()
if(packages)
  file(CREATE_LINK "${packages}" "${importer_dir}/${POOLGEN_PYTHON_TAG}" SYMBOLIC)
  # The Pythons that suit the packages, for the command to try in turn.
  file(REAL_PATH "${POOLGEN_PYTHON}" python)
  string(REGEX REPLACE "^cpython-3" "python3." versioned "${POOLGEN_PYTHON_TAG}")
  file(WRITE "${importer_dir}/pythons" "${python}\n${versioned}\n")
  if(POOLGEN_INSTALL)
    install(DIRECTORY "${packages}/" DESTINATION libexec/poolgen/importer/${POOLGEN_PYTHON_TAG}
            MESSAGE_NEVER)
    install(FILES "${importer_dir}/pythons" DESTINATION libexec/poolgen/importer)
  endif()
endif()
