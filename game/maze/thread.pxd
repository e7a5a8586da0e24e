cimport cython
from game.maze.rules cimport Rules

cdef int JUMP


@cython.final
cdef class Thread:
    cdef readonly Rules rules
    cdef readonly object states
    cdef readonly dict sheets
    cdef bytearray covered

    @cython.locals(length=Py_ssize_t)
    cpdef follow(self, Py_ssize_t state)
    @cython.locals(layer=Py_ssize_t, spot=Py_ssize_t, direction=int)
    cdef _lay(self, Py_ssize_t end, Py_ssize_t state)
    cdef _wind_back(self, Py_ssize_t end, Py_ssize_t state)
