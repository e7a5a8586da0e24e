cimport cython
from game.maze.rules cimport Rules

cdef int JUMP


@cython.final
cdef class Thread:
    cdef readonly Rules rules
    cdef readonly object states, spots
    cdef readonly list sheets
    cdef list knots
    cdef readonly bytearray covered

    @cython.locals(length=Py_ssize_t)
    cpdef follow(self, Py_ssize_t state)
    @cython.locals(end=Py_ssize_t, direction=int)
    cpdef lay(self, Py_ssize_t state)
    @cython.locals(end=Py_ssize_t, state=Py_ssize_t)
    cpdef wind_back(self)
