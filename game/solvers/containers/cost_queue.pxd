cimport cython
from libc.stdint cimport int64_t
from game.solvers.containers.frontiers cimport FrontierSearch
from game.solvers.storage.priority_queue cimport PriorityQueue

cdef int EXPANDED, SOLVED, WAITING
cdef long long UNKNOWN


@cython.final
cdef class CostQueue(FrontierSearch):
    cdef PriorityQueue queue
    cdef readonly long long popped_cost

    @cython.locals(is_new=bint)
    cpdef inline int push(self, size_t state, Py_ssize_t di, long long cost) except -2
    @cython.locals(state=size_t)
    cpdef inline int pop(self) except -2
    @cython.locals(state=size_t)
    cdef inline Py_ssize_t _remove_cheapest(self) except -2
    cpdef inline int64_t lowest_cost(self, Py_ssize_t state) except -2
