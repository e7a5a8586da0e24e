cimport cython
from libc.stdint cimport int64_t
from game.maze.estimate cimport Estimate
from game.solvers.storage.buckets cimport BucketQueue
from game.solvers.containers.frontiers cimport FrontierSearch
from game.solvers.storage.calendar cimport CalendarQueue

cdef int EXPANDED, WAITING, STATE_BITS, STATE_MASK, UNIT_BITS
cdef long long UNKNOWN


@cython.final
cdef class CostQueue(FrontierSearch):
    cdef Estimate estimate
    cdef bint is_whole
    cdef BucketQueue buckets
    cdef CalendarQueue calendar
    cdef readonly long long popped_cost

    cpdef inline int64_t lowest_cost(self, Py_ssize_t state) except -2
    cdef inline int64_t _cost_of(self, size_t state) except -2
    cpdef inline int push(self, size_t state, Py_ssize_t di, long long cost) except -2
    @cython.locals(is_new=bint)
    cdef int _push_with_care(self, size_t state, Py_ssize_t di, long long cost) except -2
    @cython.locals(estimate=cython.longlong)
    cdef inline int _put(self, size_t state, Py_ssize_t di, long long cost, bint is_new) except -2
    @cython.locals(state=size_t, entry=cython.longlong)
    cpdef inline int pop(self) except -2
    cdef inline int _match_room(self) except -2
