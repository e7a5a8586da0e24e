cimport cython
from game.runs.stops cimport take_step
from game.solvers.search cimport Search

cdef int BLOCKED, BLOCK, TONES
cdef long long UNIT


@cython.final
cdef class Visits:
    cdef readonly Search search
    cdef readonly bint is_by_cost, shows_distance
    cdef readonly Py_ssize_t count, painted, fresh
    cdef readonly long long scale
    cdef readonly int[::1] numbers, spots, depths
    cdef readonly long long[::1] steps, distances, farthest
    cdef readonly unsigned char[::1] tones

    @cython.locals(search=Search, state=Py_ssize_t)
    cpdef record(self, long long until)
    @cython.locals(search=Search, source=Py_ssize_t)
    cdef long long _distance(self, Py_ssize_t state)
    @cython.locals(at=Py_ssize_t, block=Py_ssize_t)
    cdef int _visit(self, Py_ssize_t spot, long long distance) except -2
    @cython.locals(most=cython.longlong, at=Py_ssize_t)
    cpdef long long largest(self, Py_ssize_t count, bint of_distance)
    cpdef int tone(self, double value) except -2
    @cython.locals(at=Py_ssize_t)
    cpdef bint paint(self, Py_ssize_t count, bint of_distance, Py_ssize_t budget) except -2
