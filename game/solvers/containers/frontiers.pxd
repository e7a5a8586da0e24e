cimport cython
from game.base cimport cache
from game.solvers.search cimport Search
from game.solvers.storage.line cimport WaitingLine

cdef int EXPANDED, NO_ROUTE, RUNNING, SOLVED, WAITING
cdef size_t AHEAD


cdef class FrontierSearch(Search):
    cdef public Py_ssize_t popped

    cdef inline int visit(self, size_t state) except -2
    cpdef settle(self)


@cython.final
cdef class Frontier(FrontierSearch):
    cdef readonly bint is_queue
    cdef WaitingLine line

    cpdef inline int push(self, size_t state, Py_ssize_t di) except -2
    @cython.locals(state=size_t)
    cpdef inline int pop(self) except -2
    cdef inline int _append(self, Py_ssize_t state, Py_ssize_t di) except -2
    @cython.locals(first=size_t)
    cdef inline Py_ssize_t _remove_oldest(self) except -2
    cdef inline Py_ssize_t _remove_newest(self) except -2
