# Part of the installed package: find_package(profkit COMPONENTS mpi) defines profkit::mpi and
# profkit::mpi_static. Other users of profkit need no MPI.
if(NOT "mpi" IN_LIST profkit_FIND_COMPONENTS)
  return()
endif()
if(NOT CMAKE_C_COMPILER_LOADED)
  enable_language(C) # FindMPI knows the C library only then
endif()
find_package(MPI QUIET COMPONENTS C)
set(profkit_mpi_FOUND ${MPI_C_FOUND})
if(profkit_mpi_FOUND)
  include(${CMAKE_CURRENT_LIST_DIR}/profkit-mpi-targets.cmake)
endif()
