# `cpack` in the build folder makes a tarball of everything, and Debian packages: profkit, and
# profkit-mpi and profkit-cuda for the parts that need those.

set(CPACK_GENERATOR TGZ)
if(EXISTS /etc/debian_version)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_FILE_NAME profkit-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The profkit authors" CACHE STRING "The packages' maintainer")
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES /\\.git/ ${PROJECT_SOURCE_DIR}/build[^/]*/ /node_modules/)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_SOURCE_DIR}/cmake/debian-depends.cmake)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/debian-layout.cmake)
if(have_GRAPHVIZ AND features MATCHES "PROFKIT_GRAPHVIZ_LIBRARY=\"([^\"]*)\"")
  set(CPACK_PROFKIT_GRAPHVIZ ${CMAKE_MATCH_1})
endif()

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS ${PROJECT_BINARY_DIR})

# What is installed without a component is the main package.
set(CPACK_DEBIAN_UNSPECIFIED_PACKAGE_NAME profkit)
set(CPACK_DEBIAN_UNSPECIFIED_DESCRIPTION
  "Commands that merge, list and draw profiles, and their library with its headers.")
set(CPACK_DEBIAN_UNSPECIFIED_PACKAGE_SUGGESTS "profkit-mpi, profkit-cuda")
set(CPACK_DEBIAN_MPI_DESCRIPTION "profcat-mpi, and the library that merges over MPI ranks.")
set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS "profkit (= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_CUDA_DESCRIPTION "The recorder that profrec loads into a CUDA program.")
set(CPACK_DEBIAN_CUDA_PACKAGE_DEPENDS "profkit (= ${PROJECT_VERSION})")

include(CPack)
