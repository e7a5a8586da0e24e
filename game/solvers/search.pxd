cimport cython
from game.maze.rules cimport Rules
from game.solvers.storage.marked_maze cimport MarkedMaze

cdef int BLOCKED, GAVE_UP, NO_ROUTE, RUNNING, UNSEEN


cdef class Search:
    cdef readonly object solver
    cdef object _run
    cdef readonly MarkedMaze maze
    cdef readonly Rules rules
    cdef public int pops_first, status
    cdef public bint is_path, frees, estimates, rehearsing, has_marked_exit
    cdef public long long steps, pops, pause_at, roomy_until
    cdef public Py_ssize_t size, peak, di
    cdef public tuple rehearsed

    @cython.locals(goal=cython.longlong)
    cpdef advance(self, long long count)
    cpdef int end(self, int status) except -2
    cdef inline bint mark(self, Py_ssize_t source, size_t state, Py_ssize_t di, int shade) except -2
    @cython.locals(room=Py_ssize_t)
    cpdef bint mark_any_state(self, Py_ssize_t source, Py_ssize_t state, Py_ssize_t di, int shade) except -2
    cdef inline bint is_an_exit(self, Py_ssize_t state) except -2
    cdef inline bint may_pop(self) except -2
    cpdef int skip_pop(self) except -2
    cpdef settle(self)
