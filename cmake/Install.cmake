# Everything installed finds the rest by relative paths, so any prefix works. What needs MPI or
# CUDA is in the component `mpi` or `cuda`.

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/profkit)

# Libraries from conda or from a cluster's modules are not where the loader looks.
set_target_properties(${commands} profkit PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS ${commands})
install(TARGETS profkit profkit_static EXPORT profkit)
install(DIRECTORY include/profkit TYPE INCLUDE PATTERN mpi.h EXCLUDE)
install(FILES LICENSE README.md TYPE DOC)

file(GLOB pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} man/*.[137])
foreach(page ${pages})
  string(REGEX MATCH ".$" section ${page})
  if(NOT page MATCHES mpi\\.)
    install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man${section})
  elseif(have_MPI)
    install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man${section} COMPONENT mpi)
  endif()
endforeach()

install(EXPORT profkit NAMESPACE profkit:: FILE profkit-targets.cmake DESTINATION ${package_dir})
configure_package_config_file(cmake/profkit-config.cmake.in profkit-config.cmake
  INSTALL_DESTINATION ${package_dir} PATH_VARS CMAKE_INSTALL_INCLUDEDIR NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(profkit-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/profkit-config.cmake cmake/profkit-fortran.cmake
  ${PROJECT_BINARY_DIR}/profkit-config-version.cmake DESTINATION ${package_dir})

file(RELATIVE_PATH includedir_from_libdir
  ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN private_link_flags " " libs_private)
configure_file(cmake/profkit.pc.in profkit.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/profkit.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

include(cmake/Completion.cmake)
if(is_top_level)
  include(cmake/Package.cmake)
endif()
