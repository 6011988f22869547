# A compiled module suits only one compiler, so a project that has enabled Fortran builds its own.

if(CMAKE_Fortran_COMPILER_LOADED AND NOT TARGET profkit::fortran)
  add_library(profkit_fortran STATIC EXCLUDE_FROM_ALL ${profkit_fortran_source})
  add_library(profkit::fortran ALIAS profkit_fortran)
  set_target_properties(profkit_fortran PROPERTIES POSITION_INDEPENDENT_CODE ON
    Fortran_MODULE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/profkit_fortran)
  target_include_directories(profkit_fortran PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/profkit_fortran)
  target_link_libraries(profkit_fortran PUBLIC profkit::profkit)
endif()
