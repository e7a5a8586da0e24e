cimport cython
from game.maze.rules cimport Rules
from game.solvers.storage.marked_maze cimport MarkedMaze

cdef int GAVE_UP, RUNNING, UNSEEN


cdef class Search:
    cdef readonly object solver
    cdef object _run
    cdef readonly MarkedMaze maze
    cdef readonly Rules rules
    cdef public int pops_first, status
    cdef public bint is_path, frees, estimates, rehearsing
    cdef public long long steps, pops, pause_at, roomy_until
    cdef public Py_ssize_t size, peak, di
    cdef public tuple rehearsed

    @cython.locals(goal=cython.longlong)
    cpdef advance(self, long long count)
    cpdef int end(self, int status) except -2
    cpdef bint mark(self, Py_ssize_t source, Py_ssize_t state, Py_ssize_t di, int shade) except -2
    cpdef settle(self)
