cimport cython
from game.maze.numbering cimport Numbering, SpotSets

cdef int SPOT, HELD, CHASER, LAID, WAIT, JUMP, NOWHERE, UP_RIGHT, BLOCKED, COIN, EXIT, FLOOR, WALL
cdef long long UNIT, DIAGONAL_UNIT
cdef bytes ENTRY_COSTS
cdef list EFFECTS
cdef object A_WALL


@cython.final
cdef class Rules:
    cdef readonly object level
    cdef readonly bytes tiles
    cdef readonly Py_ssize_t stride, area, start
    cdef readonly Py_ssize_t offsets[8]
    cdef readonly bint diagonals, is_simple, has_situations, costs_vary, cuts_corners, is_tight, has_minotaur
    cdef readonly int all_coins
    cdef readonly dict coins, twins
    cdef dict _sources
    cdef Numbering _numbers
    cdef SpotSets _threads
    cdef Py_ssize_t _halfway, _chased
    cdef int _held
    cdef object _refusal
    cdef long long _cost

    cpdef tuple cell_at(self, Py_ssize_t spot)
    cdef Py_ssize_t _state(self, Py_ssize_t spot, int held, Py_ssize_t chaser, int thread) except -2
    cdef inline int _part(self, Py_ssize_t state, int part) except -2
    cpdef bint is_full(self)
    cdef inline bint _has_all_coins(self, int held)
    cpdef Py_ssize_t spot_of(self, Py_ssize_t state) except -2
    cpdef tuple cell(self, Py_ssize_t state)
    cpdef int tile(self, Py_ssize_t state) except -2
    cpdef int held(self, Py_ssize_t state) except -2
    cpdef bint is_exit(self, Py_ssize_t state) except -2
    cpdef int held_after(self, Py_ssize_t spot, int held) except -2
    cpdef Py_ssize_t move(self, Py_ssize_t state, int direction) except -2
    @cython.locals(target=Py_ssize_t, tile=cython.uchar)
    cpdef Py_ssize_t neighbour(self, Py_ssize_t state, int direction) except -2
    @cython.locals(source=Py_ssize_t, spot=Py_ssize_t, onward=Py_ssize_t, held=int, after=int, cost=cython.longlong)
    @cython.locals(length=Py_ssize_t, back=Py_ssize_t, thread=int, is_crossing=bint, is_met=bint)
    cpdef Py_ssize_t travel(self, Py_ssize_t state, int direction, list spots) except -2
    @cython.locals(chaser=Py_ssize_t, target=Py_ssize_t)
    cdef Py_ssize_t _after_chase(self, Py_ssize_t state, Py_ssize_t spot, int held, int thread) except -2
    @cython.locals(cols=Py_ssize_t, rows=Py_ssize_t, across=Py_ssize_t, along=Py_ssize_t)
    cdef Py_ssize_t _chase(self, Py_ssize_t chaser, Py_ssize_t prey, int held) except -2
    @cython.locals(target=Py_ssize_t, above_or_below=Py_ssize_t)
    cpdef Py_ssize_t next_spot(self, Py_ssize_t spot, int held, int direction) except -2
    cdef object _shuts(self, Py_ssize_t spot, int held)
    cdef Py_ssize_t _refuse(self, refusal) except -2
    cpdef long long cost(self, Py_ssize_t state, int direction)
    @cython.locals(gap=Py_ssize_t, direction=int, may_fit=bint)
    cpdef int direction_to(self, Py_ssize_t state, Py_ssize_t target) except -2
    cpdef list spots_entered(self, Py_ssize_t state, int direction)
    @cython.locals(states="int[::1]", total=cython.longlong, index=Py_ssize_t)
    cpdef long long route_cost(self, route)
    @cython.locals(spot=Py_ssize_t)
    cpdef Py_ssize_t before(self, Py_ssize_t state, int direction, bint picked_up) except -2
