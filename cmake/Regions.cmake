# The Fortran module of the region API.
