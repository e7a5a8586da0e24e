from libc.stdint cimport int64_t
from game.maze.estimate cimport Estimate


cdef class PriorityQueue:
    cdef Estimate estimate
    cdef int64_t taken_cost
    cdef int bytes_per_state

    cdef int begin(self, Estimate estimate, Py_ssize_t start) except -2
    cdef int clear(self, int64_t first_total) except -2
    # `add`, `take` and `cost_of` are inline in each subclass: see QUEUE_CALL in tools/hatch_build.py.
    cdef int cover(self, Py_ssize_t states) except -2
    cdef Py_ssize_t spare_entries(self) except -2
    cdef load(self, dumped)
