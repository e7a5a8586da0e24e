cimport cython
from game.maze.rules cimport Rules

cdef int BLOCKED, KEY_BITS, EXIT


@cython.final
cdef class Flood:
    cdef readonly Rules rules
    cdef readonly unsigned char[::1] reached
    cdef readonly int held, keys
    cdef readonly Py_ssize_t exit_cells
    cdef bytes order
    cdef int[::1] stack
    cdef Py_ssize_t size

    @cython.locals(spot=Py_ssize_t, target=Py_ssize_t, direction=cython.uchar)
    cpdef bint advance(self, Py_ssize_t count) except -2
