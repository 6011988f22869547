! Names with blanks or a terminator behind them, and a flush by one thread of a team.
program padded
  use, intrinsic :: iso_c_binding, only: c_null_char
  use profkit
  implicit none
  character(len=40) :: name
  integer :: i, status(4)

  name = "solve"
  call profkit_region_push(name)
  call profkit_region_pop("solve"//c_null_char, status(1))
  call profkit_region_push("solve"//c_null_char)
  call profkit_region_pop(name(:4), status(2))
  call profkit_region_pop(name)

  !$omp parallel num_threads(3) private(name, i)
  call profkit_region_push("team")
  do i = 1, 100
    write (name, '("level ", i0)') mod(i, 2)
    call profkit_region_push(name)
    call profkit_region_pop(name)
  end do
  !$omp barrier
  !$omp single
  call profkit_region_flush("no/such", status(3))
  name = "padded.part"
  call profkit_region_flush(name, status(4))
  !$omp end single
  call profkit_region_pop("team")
  !$omp end parallel
  print *, status
end program padded
