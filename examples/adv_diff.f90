! A small advection-diffusion solver that leaves one part per time step:
!
!     gfortran "$(pkg-config --variable=includedir profkit)/profkit/profkit.f90" adv_diff.f90 \
!         $(pkg-config --libs profkit) && ./a.out
!     proftop 'adv_diff.*.part'
program adv_diff
  use, intrinsic :: iso_fortran_env, only: real64
  use profkit
  implicit none

  integer, parameter :: cells = 20000, steps = 20, sweeps = 10
  real(real64), parameter :: time_step = 0.25_real64, speed = 1, diffusivity = 0.4_real64
  real(real64), save :: dye(0:cells + 1), before(0:cells + 1) ! with a ghost cell at each end
  character(len=64) :: path
  integer :: step, status

  dye = 1
  dye(:cells/2 - 1) = 2
  do step = 0, steps - 1
    call profkit_region_push("step")
    call advect()
    call diffuse()
    call profkit_region_pop("step")

    write (path, '("adv_diff.", f4.2, ".part")') step*time_step
    call profkit_region_flush(path, status)
    if (status /= 0) error stop
  end do
  print '("dye at the front: ", f8.6)', dye(cells/2)

contains

  subroutine wrap_around()
    call profkit_region_push("boundary")
    dye(0) = dye(cells)
    dye(cells + 1) = dye(1)
    call profkit_region_pop("boundary")
  end subroutine wrap_around

  subroutine advect()
    call profkit_region_push("advect")
    call wrap_around()
    dye(1:cells) = dye(1:cells) - speed*time_step*(dye(1:cells) - dye(0:cells - 1))
    call profkit_region_pop("advect")
  end subroutine advect

  ! Implicit, by Gauss-Seidel sweeps.
  subroutine diffuse()
    real(real64), parameter :: weight = diffusivity*time_step
    integer :: sweep, i
    call profkit_region_push("diffuse")
    before = dye
    do sweep = 1, sweeps
      call wrap_around()
      call profkit_region_push("sweep")
      do i = 1, cells
        dye(i) = (before(i) + weight*(dye(i - 1) + dye(i + 1)))/(1 + 2*weight)
      end do
      call profkit_region_pop("sweep")
    end do
    call profkit_region_pop("diffuse")
  end subroutine diffuse

end program adv_diff
