! profkit's regions for Fortran. Compile this file with your program: see profkit-regions(3).
! Trailing blanks are no part of a name or a path. A status is 0 on success.
module profkit
  use, intrinsic :: iso_c_binding, only: c_char, c_int, c_null_char, c_size_t
  implicit none
  private
  public :: profkit_region_push, profkit_region_pop, profkit_region_flush

  interface
    integer(c_int) function c_push(name, length) bind(c, name="profkit_region_push_sized")
      import :: c_char, c_int, c_size_t
      character(kind=c_char), intent(in) :: name(*)
      integer(c_size_t), value :: length
    end function c_push

    integer(c_int) function c_pop(name, length) bind(c, name="profkit_region_pop_sized")
      import :: c_char, c_int, c_size_t
      character(kind=c_char), intent(in) :: name(*)
      integer(c_size_t), value :: length
    end function c_pop

    integer(c_int) function c_flush(path) bind(c, name="profkit_region_flush")
      import :: c_char, c_int
      character(kind=c_char), intent(in) :: path(*)
    end function c_flush
  end interface

contains

  ! Being recursive keeps their variables apart on each thread, whatever the compiler's options.

  recursive subroutine profkit_region_push(name, status)
    character(len=*), intent(in) :: name
    integer, intent(out), optional :: status
    integer(c_int) :: outcome
    outcome = c_push(name, len_trim(name, c_size_t))
    if (present(status)) status = outcome
  end subroutine profkit_region_push

  recursive subroutine profkit_region_pop(name, status)
    character(len=*), intent(in) :: name
    integer, intent(out), optional :: status
    integer(c_int) :: outcome
    outcome = c_pop(name, len_trim(name, c_size_t))
    if (present(status)) status = outcome
  end subroutine profkit_region_pop

  recursive subroutine profkit_region_flush(path, status)
    character(len=*), intent(in) :: path
    integer, intent(out), optional :: status
    integer(c_int) :: outcome
    outcome = c_flush(trim(path)//c_null_char)
    if (present(status)) status = outcome
  end subroutine profkit_region_flush

end module profkit
