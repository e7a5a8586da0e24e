cimport cython
from game.maze.rules cimport Rules

cdef int BLOCKED, NOWHERE, DIRECTION, ENTRY, EXPANDED, MARKED, ON_STACK, PICKED_UP, PLAIN, SHADE, UNSEEN, WAITING
cdef long long UNIT


@cython.final
cdef class MarkedMaze:
    cdef readonly Rules rules
    cdef readonly bytes order
    cdef readonly Py_ssize_t directions, walks, room
    cdef public Py_ssize_t state_limit
    cdef readonly unsigned char[::1] ways, marks, overview
    cdef long long[::1] offsets
    cdef int[::1] came_from
    cdef readonly bint has_overview
    cdef readonly int quick

    @cython.locals(neighbour=size_t, mark=int)
    cpdef inline Py_ssize_t unmarked(self, Py_ssize_t state, size_t di) except -2
    @cython.locals(neighbour=size_t, mark=int)
    cpdef inline Py_ssize_t unvisited(self, Py_ssize_t state, size_t di) except -2
    @cython.locals(neighbour=Py_ssize_t)
    cdef Py_ssize_t _ask_rules(self, Py_ssize_t state, size_t di, int closed) except -2
    cpdef inline long long cost(self, Py_ssize_t state, size_t di)
    cpdef inline int shade(self, Py_ssize_t state) except -2
    @cython.locals(entry=int)
    cpdef bint enter(self, Py_ssize_t source, Py_ssize_t state, Py_ssize_t di, int shade) except -2
    cpdef inline int reshade(self, size_t state, int shade) except -2
    @cython.locals(mark=int, crossed=int, spot=Py_ssize_t)
    cdef int _show(self, Py_ssize_t state) except -2
    @cython.locals(mark=int)
    cpdef inline Py_ssize_t source(self, Py_ssize_t state) except -2
    @cython.locals(states="int[::1]", length=Py_ssize_t)
    cpdef way_back(self, Py_ssize_t state, Py_ssize_t most)
