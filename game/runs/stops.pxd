cimport cython
from game.solvers.search cimport Search

cdef int SOLVED


@cython.locals(pops=cython.longlong)
cpdef bint take_step(Search search) except -2
@cython.locals(is_push=bint)
cpdef bint run_to(Search search, Py_ssize_t spot, long long limit) except -2
