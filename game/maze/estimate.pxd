cimport cython
from libc.stdint cimport int64_t
from game.maze.rules cimport Rules

cdef int UNIT_BITS
cdef long long UNIT, DIAGONAL_UNIT


@cython.final
cdef class Estimate:
    cdef Rules rules
    cdef long long[::1] targets
    cdef Py_ssize_t targets_end
    cdef bint is_direct
    cdef int stride, exit_row, exit_col
    cdef long long saving

    @cython.locals(spot=int, row=int)
    cpdef inline int64_t of(self, Py_ssize_t state) except -2
    cdef inline int64_t _across(self, long long rows, long long cols) except -2
    @cython.locals(row=Py_ssize_t, col=Py_ssize_t, at=Py_ssize_t)
    @cython.locals(best=cython.longlong, rows=cython.longlong, cols=cython.longlong, cost=cython.longlong)
    cdef int64_t _from_spot(self, Py_ssize_t spot) except -2


cdef list _exits(Rules rules)
