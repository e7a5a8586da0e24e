cimport cython
from game.solvers.search cimport Search

cdef int NO_ROUTE, ON_STACK, SOLVED


@cython.final
cdef class PathStack(Search):
    cdef readonly Py_ssize_t top
    cdef public Py_ssize_t fruitful
    cdef int popped_shade
    cdef int[::1] states
    cdef unsigned char[::1] taken

    cpdef inline int push(self, size_t state, Py_ssize_t di) except -2
    cpdef inline int pop(self) except -2
    @cython.locals(size=size_t)
    cdef inline int _append(self, size_t state, Py_ssize_t di) except -2
    @cython.locals(size=size_t)
    cdef inline int _remove_top(self) except -2
