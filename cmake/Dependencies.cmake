# Sets private_includes, private_libraries, private_link_flags (for pkg-config), command_libraries
# and have_NAME for each optional part. `features` lists the definitions that tell the source which
# are in, and `folders_left_out` the source that cannot be built.

# Loading a shared library takes a command longer than reading a small profile does.
option(PROFKIT_ARCHIVES "Link the commands with the static form of optional libraries" ON)

find_package(ZLIB REQUIRED)
find_package(PkgConfig QUIET)
find_path(XXHASH_INCLUDE_DIR xxhash.h)
if(NOT XXHASH_INCLUDE_DIR)
  message(FATAL_ERROR "xxhash.h was not found: install libxxhash-dev or xxhash-devel")
endif()

set(private_includes ${ZLIB_INCLUDE_DIRS} ${XXHASH_INCLUDE_DIR})
set(private_libraries ${ZLIB_LIBRARIES} m pthread ${CMAKE_DL_LIBS})
set(private_link_flags -lz -lm -pthread -ldl)
set(command_libraries)
set(features)

# Sets `libraries` to the archives of what pkg-config found under NAME, if all of them are there.
function(prefer_archives name)
  set(archives)
  foreach(library ${${name}_STATIC_LIBRARIES})
    if(NOT library MATCHES "^(z|m|dl|pthread)$")
      find_library(ARCHIVE_${library} NAMES lib${library}.a lib${library}_s.a
        HINTS ${${name}_STATIC_LIBRARY_DIRS})
      mark_as_advanced(ARCHIVE_${library})
      list(APPEND archives ${ARCHIVE_${library}})
    endif()
  endforeach()
  if(PROFKIT_ARCHIVES AND archives AND NOT archives MATCHES NOTFOUND)
    set(libraries ${archives} ${CMAKE_DL_LIBS} PARENT_SCOPE)
  else()
    set(libraries ${${name}_LINK_LIBRARIES} PARENT_SCOPE)
  endif()
endfunction()

# Takes in what was found under NAME, unless -DPROFKIT_NAME=OFF leaves it out. Further arguments
# are the folders of source that need it.
macro(use_if_found name purpose)
  option(PROFKIT_${name} "${purpose}" ON)
  set(have_${name} OFF)
  if(PROFKIT_${name} AND ${name}_FOUND)
    set(have_${name} ON)
    list(APPEND features PROFKIT_HAVE_${name})
    list(APPEND private_includes ${${name}_INCLUDE_DIRS})
    list(APPEND private_libraries ${${name}_LINK_LIBRARIES})
    list(APPEND private_link_flags ${${name}_LDFLAGS})
    prefer_archives(${name})
    list(APPEND command_libraries ${libraries})
  else()
    list(APPEND folders_left_out ${ARGN})
  endif()
  message(STATUS "profkit: ${purpose}: ${have_${name}}")
endmacro()

if(PKG_CONFIG_FOUND)
  pkg_check_modules(GRAPHVIZ QUIET libgvc libcgraph)
  pkg_check_modules(LIBDW QUIET libdw libelf)
  pkg_check_modules(ZSTD QUIET libzstd)
  pkg_check_modules(YAJL QUIET yajl)
  pkg_check_modules(SQLITE QUIET sqlite3>=3.36)
  pkg_check_modules(EXPAT QUIET expat)
  pkg_check_modules(MINIZIP QUIET minizip)
endif()

# For libraries without a pkg-config file.
macro(find_plainly name header library)
  find_path(${name}_INCLUDE_DIRS ${header} PATH_SUFFIXES lib${library})
  find_library(${name}_LINK_LIBRARIES ${library})
  if(${name}_INCLUDE_DIRS AND ${name}_LINK_LIBRARIES)
    set(${name}_FOUND ON)
    set(${name}_LDFLAGS -l${library})
    set(${name}_STATIC_LIBRARIES ${library})
  endif()
endmacro()
find_plainly(LIBIBERTY demangle.h iberty)
find_plainly(LIBCSV csv.h csv)

# Graphviz's plugins need its shared form, so it is not linked but opened for the first drawing.
if(GRAPHVIZ_FOUND)
  list(FILTER GRAPHVIZ_LINK_LIBRARIES INCLUDE REGEX "/libgvc")
  get_filename_component(graphviz "${GRAPHVIZ_LINK_LIBRARIES}" REALPATH)
  string(REGEX REPLACE "(\\.so\\.[0-9]+)[.0-9]*$" "\\1" graphviz "${graphviz}")
  list(APPEND features "PROFKIT_GRAPHVIZ_LIBRARY=\"${graphviz}\"")
  set(GRAPHVIZ_LINK_LIBRARIES ${CMAKE_DL_LIBS})
  set(GRAPHVIZ_LDFLAGS -ldl)
  set(GRAPHVIZ_STATIC_LIBRARIES)
endif()

use_if_found(GRAPHVIZ "PDF, SVG and PNG through Graphviz (libgraphviz-dev)")
use_if_found(LIBDW "perf.data through elfutils (libdw-dev)" formats/perf/data src/symbols/binary)
use_if_found(ZSTD "zstd input and compressed perf.data (libzstd-dev)")
use_if_found(LIBIBERTY "C++ and Rust names (libiberty-dev)")
use_if_found(YAJL "PyTorch traces and other JSON (libyajl-dev)"
  formats/json formats/gpu/chrome src/base/json)
use_if_found(SQLITE "Nsight Systems, nvprof and rocpd databases (libsqlite3-dev)"
  formats/gpu/sqlite)
use_if_found(LIBCSV "the tables of GPU tools (libcsv-dev)")
use_if_found(EXPAT "Sysprof's XML (libexpat1-dev)")
use_if_found(MINIZIP "Very Sleepy's captures (libminizip-dev)")
list(APPEND command_libraries ${ZLIB_LIBRARIES} m pthread)

# A prefix such as conda's brings GNU's iconv.h along, whose functions are not in the C library.
find_library(ICONV_LIBRARY iconv PATHS ${private_includes} PATH_SUFFIXES ../lib NO_DEFAULT_PATH)
if(ICONV_LIBRARY)
  list(APPEND private_libraries ${ICONV_LIBRARY})
  list(APPEND private_link_flags ${ICONV_LIBRARY})
  list(APPEND command_libraries ${ICONV_LIBRARY})
endif()
