# Everything installed finds the rest by relative paths, so any prefix works.

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/profkit)

install(TARGETS ${commands})
install(TARGETS profkit profkit_static EXPORT profkit)
install(DIRECTORY include/profkit TYPE INCLUDE)
install(FILES LICENSE README.md TYPE DOC)
foreach(section 1 3 7)
  file(GLOB pages CONFIGURE_DEPENDS man/*.${section})
  install(FILES ${pages} DESTINATION ${CMAKE_INSTALL_MANDIR}/man${section})
endforeach()

install(EXPORT profkit NAMESPACE profkit:: FILE profkit-config.cmake DESTINATION ${package_dir})
write_basic_package_version_file(profkit-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/profkit-config-version.cmake DESTINATION ${package_dir})

file(RELATIVE_PATH includedir_from_libdir
  ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN private_link_flags " " libs_private)
configure_file(cmake/profkit.pc.in profkit.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/profkit.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
