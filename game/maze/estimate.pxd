cimport cython
from game.maze.rules cimport Rules

cdef long long UNIT, DIAGONAL_UNIT


@cython.final
cdef class Estimate:
    cdef Rules rules
    cdef long long[::1] targets
    cdef Py_ssize_t targets_end

    cpdef inline long long of(self, Py_ssize_t state)
    @cython.locals(row=Py_ssize_t, col=Py_ssize_t, at=Py_ssize_t)
    @cython.locals(best=cython.longlong, rows=cython.longlong, cols=cython.longlong, cost=cython.longlong)
    cdef inline long long _from_spot(self, Py_ssize_t spot)
