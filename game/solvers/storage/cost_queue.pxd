cimport cython
from game.maze.estimate cimport Estimate
from game.solvers.storage.frontiers cimport FrontierSearch
from game.solvers.storage.queues cimport PriorityQueue

cdef int EXPANDED, WAITING
cdef long long UNKNOWN


@cython.final
cdef class CostQueue(FrontierSearch):
    cdef Estimate estimate
    cdef PriorityQueue queue
    cdef long long[::1] costs
    cdef readonly long long popped_cost

    cpdef inline long long lowest_cost(self, Py_ssize_t state)
    @cython.locals(is_new=bint)
    cpdef inline int push(self, size_t state, Py_ssize_t di, long long cost) except -2
    cdef inline int _put(self, size_t state, Py_ssize_t di, long long cost, bint is_new) except -2
    @cython.locals(state=Py_ssize_t)
    cpdef inline int pop(self) except -2
    cdef inline int _match_room(self) except -2
