cimport cython
from libc.stdint cimport int64_t
from game.maze.rules cimport Rules

cdef int BLOCKED, NOWHERE, DIRECTION, ENTRY, EXPANDED, FREED, MARKED, ON_STACK, OPEN, PICKED_UP, PLAIN, SHADE, SOLID, UNSEEN, WAITING
cdef long long UNIT


@cython.final
cdef class MarkedMaze:
    cdef readonly Rules rules
    cdef readonly bytes order
    cdef readonly Py_ssize_t directions, walks, sure_walks, room
    cdef public Py_ssize_t state_limit
    cdef readonly unsigned char[::1] ways, marks, overview
    cdef Py_ssize_t offsets[10]
    cdef int[::1] came_from, scratch_view
    cdef object scratch
    cdef readonly bint has_overview
    cdef readonly int plain, quick

    @cython.locals(neighbour=size_t, mark=int)
    cpdef inline Py_ssize_t unmarked(self, Py_ssize_t state, size_t di) except -2
    @cython.locals(neighbour=size_t, mark=int)
    cpdef inline Py_ssize_t unvisited(self, Py_ssize_t state, size_t di) except -2
    @cython.locals(neighbour=Py_ssize_t)
    cdef Py_ssize_t _ask_rules(self, Py_ssize_t state, size_t di, int closed) except -2
    cpdef inline int64_t cost(self, Py_ssize_t state, size_t di) except -2
    cpdef inline int shade(self, size_t state) except -2
    @cython.locals(entry=int)
    cpdef bint enter(self, Py_ssize_t source, Py_ssize_t state, Py_ssize_t di, int shade) except -2
    cpdef inline int reshade(self, size_t state, int shade) except -2
    @cython.locals(mark=int, crossed=int, spot=Py_ssize_t)
    cdef int _show(self, Py_ssize_t state) except -2
    @cython.locals(mark=int)
    cpdef inline Py_ssize_t source(self, Py_ssize_t state) except -2
    @cython.locals(length=Py_ssize_t, piece=Py_ssize_t)
    cpdef way_back(self, Py_ssize_t state, Py_ssize_t most)
    @cython.locals(spot=Py_ssize_t)
    cpdef set_ends(self, int mark)
    @cython.locals(todo="int[::1]", marks="unsigned char[::1]", plain=int, mark=int)
    @cython.locals(size=size_t, spot=size_t, di=size_t, beside=size_t, is_marked=bint)
    cpdef wipe(self, Py_ssize_t most_marked)
