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

    @cython.locals(size=size_t, is_plain=bint)
    cpdef inline int push(self, size_t state, Py_ssize_t di) except -2
    @cython.locals(is_marked=bint)
    cdef bint _mark_with_care(self, size_t state, Py_ssize_t di) except -2
    @cython.locals(size=size_t)
    cpdef inline int pop(self) except -2
