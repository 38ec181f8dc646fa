include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/elbowroom)
install(TARGETS elbowroom_geometry elbowroom_drawing elbowroom_csv EXPORT elbowroom-targets)
install(DIRECTORY include/elbowroom TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(EXPORT elbowroom-targets NAMESPACE elbowroom:: DESTINATION ${package_dir})
write_basic_package_version_file(elbowroom-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/elbowroom-config.cmake ${PROJECT_BINARY_DIR}/elbowroom-config-version.cmake
        DESTINATION ${package_dir})
