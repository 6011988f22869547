# Sets private_includes, private_libraries, private_link_flags (for pkg-config) and have_graphviz.

find_package(ZLIB REQUIRED)
find_package(PkgConfig QUIET)
find_path(XXHASH_INCLUDE_DIR xxhash.h)
if(NOT XXHASH_INCLUDE_DIR)
  message(FATAL_ERROR "xxhash.h was not found: install libxxhash-dev or xxhash-devel")
endif()

set(private_includes ${ZLIB_INCLUDE_DIRS} ${XXHASH_INCLUDE_DIR})
set(private_libraries ${ZLIB_LIBRARIES} m pthread)
set(private_link_flags -lz -lm -pthread)

set(have_graphviz OFF)
if(PROFKIT_GRAPHVIZ AND PKG_CONFIG_FOUND)
  pkg_check_modules(GRAPHVIZ QUIET libgvc libcgraph)
  if(GRAPHVIZ_FOUND)
    set(have_graphviz ON)
    list(APPEND private_includes ${GRAPHVIZ_INCLUDE_DIRS})
    list(APPEND private_libraries ${GRAPHVIZ_LINK_LIBRARIES})
    list(APPEND private_link_flags ${GRAPHVIZ_LDFLAGS})
  endif()
endif()
message(STATUS "profkit: PDF, SVG and PNG through Graphviz (libgraphviz-dev): ${have_graphviz}")
