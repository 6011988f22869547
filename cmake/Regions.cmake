# The region API's Fortran module, and its programs. The C source is part of the library.

set(profkit_fortran_source ${PROJECT_SOURCE_DIR}/src/region/profkit.f90)
include(cmake/profkit-fortran.cmake)
install(FILES ${profkit_fortran_source} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/profkit)

if(is_top_level)
  add_executable(adv_diff examples/adv_diff.c)
  add_executable(region_cost bench/programs/region_cost.c)
  foreach(program adv_diff region_cost)
    target_link_libraries(${program} PRIVATE profkit pthread)
    target_compile_options(${program} PRIVATE ${warnings})
  endforeach()
endif()

if(PROFKIT_TESTS)
  add_executable(region_scenarios tests/regions/scenarios.c)
  target_link_libraries(region_scenarios PRIVATE profkit_static)
  target_link_options(region_scenarios PRIVATE
    LINKER:--wrap=clock_gettime,--wrap=malloc,--wrap=calloc,--wrap=realloc)
endif()
