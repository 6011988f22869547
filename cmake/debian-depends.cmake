# Run by CPack. Graphviz is opened at run time, so dpkg-shlibdeps does not see it.

if(CPACK_GENERATOR STREQUAL DEB AND CPACK_PROFKIT_GRAPHVIZ)
  execute_process(COMMAND dpkg-query --search ${CPACK_PROFKIT_GRAPHVIZ} OUTPUT_VARIABLE owner)
  if(NOT owner MATCHES "^([^: ]+):")
    message(FATAL_ERROR "No Debian package holds ${CPACK_PROFKIT_GRAPHVIZ}: build with Debian's "
      "Graphviz, or make only the tarball with cpack -G TGZ")
  endif()
  # graphviz brings the plugins, where they are packages of their own.
  set(CPACK_DEBIAN_UNSPECIFIED_PACKAGE_DEPENDS "${CMAKE_MATCH_1}, graphviz")
  set(CPACK_DEBIAN_UNSPECIFIED_PACKAGE_RECOMMENDS fonts-liberation)
endif()
