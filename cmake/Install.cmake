# A prefix that can be moved: the command finds its helpers, and they find Halide, by relative paths.

include(CMakePackageConfigHelpers)
set(package_dir lib/cmake/poolgen)

set_target_properties(poolgen-compile PROPERTIES INSTALL_RPATH "$ORIGIN")
install(TARGETS poolgen_command EXPORT poolgenCommandTargets DESTINATION bin)
install(TARGETS poolgen-compile EXPORT poolgenCommandTargets DESTINATION libexec/poolgen)
install(TARGETS poolgen-runner poolgen-count poolgen-simulator DESTINATION libexec/poolgen)
install(CODE "file(INSTALL [[${POOLGEN_HALIDE_FILE}]] FOLLOW_SYMLINK_CHAIN USE_SOURCE_PERMISSIONS
                   DESTINATION \"\${CMAKE_INSTALL_PREFIX}/libexec/poolgen\")")

install(TARGETS poolgen_runtime EXPORT poolgenRuntimeTargets DESTINATION lib)
install(DIRECTORY runtime/include/ DESTINATION include)
install(DIRECTORY runtime DESTINATION share/poolgen)
install(FILES cmake/BuildSettings.cmake DESTINATION share/poolgen)
install(FILES cmake/InstalledRuntime.cmake DESTINATION share/poolgen RENAME CMakeLists.txt)

install(FILES LICENSE DESTINATION share/doc/poolgen)
install(FILES "${halide_root}/share/doc/Halide/LICENSE.txt" DESTINATION share/doc/poolgen
        RENAME LICENSE.Halide OPTIONAL)

configure_file(cmake/poolgen.pc.in package/poolgen.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/package/poolgen.pc" DESTINATION lib/pkgconfig)

configure_package_config_file(cmake/poolgenConfig.cmake.in package/poolgenConfig.cmake
                              INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(package/poolgenConfigVersion.cmake
                                 COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(EXPORT poolgenCommandTargets NAMESPACE poolgen:: DESTINATION ${package_dir})
install(EXPORT poolgenRuntimeTargets NAMESPACE poolgen:: DESTINATION ${package_dir})
install(FILES cmake/PoolgenAddLibrary.cmake "${PROJECT_BINARY_DIR}/package/poolgenConfig.cmake"
              "${PROJECT_BINARY_DIR}/package/poolgenConfigVersion.cmake"
        DESTINATION ${package_dir})
