cimport cython
from game.maze.rules cimport Rules

cdef int BLOCKED


@cython.final
cdef class Survey:
    cdef readonly Rules rules
    cdef readonly bint is_complete
    cdef readonly unsigned char[::1] reached, trapped
    cdef readonly Py_ssize_t states, winners, state_limit
    cdef bytes order
    cdef set _exits
    cdef Py_ssize_t _visited, _traced, _moves_end
    cdef int[::1] _latest, _moves, _winners
    cdef unsigned char[::1] _can_win

    @cython.locals(_step=Py_ssize_t)
    cpdef bint advance(self, Py_ssize_t count) except -2
    @cython.locals(spot=Py_ssize_t)
    cdef int _visit(self, Py_ssize_t state) except -2
    @cython.locals(spot=Py_ssize_t, target=Py_ssize_t, direction=cython.uchar, entered=list)
    cdef int _note_moves(self, Py_ssize_t state) except -2
    @cython.locals(at=Py_ssize_t)
    cdef int _trace_back(self, Py_ssize_t state) except -2
    cdef int _note_winner(self, Py_ssize_t state) except -2
    cdef int _make_room(self) except -2
