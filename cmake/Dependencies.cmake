# Sets private_includes, private_libraries, private_link_flags (for pkg-config) and have_NAME for
# each optional part. `features` lists the definitions that tell the source which are in.

find_package(ZLIB REQUIRED)
find_package(PkgConfig QUIET)
find_path(XXHASH_INCLUDE_DIR xxhash.h)
if(NOT XXHASH_INCLUDE_DIR)
  message(FATAL_ERROR "xxhash.h was not found: install libxxhash-dev or xxhash-devel")
endif()

set(private_includes ${ZLIB_INCLUDE_DIRS} ${XXHASH_INCLUDE_DIR})
set(private_libraries ${ZLIB_LIBRARIES} m pthread)
set(private_link_flags -lz -lm -pthread)
set(features)

# Takes in what was found under NAME, unless -DPROFKIT_NAME=OFF leaves it out.
macro(use_if_found name purpose)
  option(PROFKIT_${name} "${purpose}" ON)
  set(have_${name} OFF)
  if(PROFKIT_${name} AND ${name}_FOUND)
    set(have_${name} ON)
    list(APPEND features PROFKIT_HAVE_${name})
    list(APPEND private_includes ${${name}_INCLUDE_DIRS})
    list(APPEND private_libraries ${${name}_LINK_LIBRARIES})
    list(APPEND private_link_flags ${${name}_LDFLAGS})
  endif()
  message(STATUS "profkit: ${purpose}: ${have_${name}}")
endmacro()

if(PKG_CONFIG_FOUND)
  pkg_check_modules(GRAPHVIZ QUIET libgvc libcgraph)
  pkg_check_modules(LIBDW QUIET libdw libelf)
  pkg_check_modules(ZSTD QUIET libzstd)
endif()

# libiberty comes only as a static library, and without a pkg-config file.
find_path(LIBIBERTY_INCLUDE_DIRS demangle.h PATH_SUFFIXES libiberty)
find_library(LIBIBERTY_LINK_LIBRARIES iberty)
if(LIBIBERTY_INCLUDE_DIRS AND LIBIBERTY_LINK_LIBRARIES)
  set(LIBIBERTY_FOUND ON)
  set(LIBIBERTY_LDFLAGS -liberty)
endif()

use_if_found(GRAPHVIZ "PDF, SVG and PNG through Graphviz (libgraphviz-dev)")
use_if_found(LIBDW "perf.data through elfutils (libdw-dev)")
use_if_found(ZSTD "compressed perf.data (libzstd-dev)")
use_if_found(LIBIBERTY "C++ and Rust names (libiberty-dev)")
