cimport cython
from game.runs.stops cimport take_step
from game.solvers.search cimport Search


@cython.final
cdef class SearchTree:
    cdef readonly Search search
    cdef readonly Py_ssize_t most, count
    cdef readonly int[::1] states, parents, pushed, currents
    cdef int[::1] youngest, elder, left, held

    @cython.locals(search=Search, current=int, is_push=bint, needed=Py_ssize_t)
    cpdef record(self, long long until)
    @cython.locals(search=Search, node=Py_ssize_t)
    cdef int _push(self, int parent) except -2
    @cython.locals(search=Search, node=Py_ssize_t)
    cdef int _pop(self) except -2
    @cython.locals(child=int)
    cpdef list children(self, int node, long long step)
