cimport cython
from libc.stdint cimport int64_t
from game.maze.ground cimport Ground
from game.maze.numbering cimport Numbering, SpotSets

cdef int REMEMBERED, SPOT, HELD, CHASER, LAID, WAIT, JUMP, NOWHERE, UP_RIGHT, BLOCKED, EXIT, WALL
cdef long long UNIT, DIAGONAL_UNIT
cdef bytes ENTRY_COSTS
cdef list EFFECTS
cdef object A_WALL


@cython.final
cdef class Rules(Ground):
    cdef readonly Py_ssize_t start
    cdef readonly bint is_simple, is_reversible, has_situations, costs_vary, is_tight, has_minotaur, has_only_walls
    cdef readonly bint is_solid
    cdef bint _has_ground
    cdef readonly list given_exits
    cdef dict _sources, _entered
    cdef long long[::1] _answers
    cdef Numbering _numbers
    cdef SpotSets _threads
    cdef Py_ssize_t _halfway, _chased, _length, _first_unfit
    cdef int _held
    cdef long long _cost

    cdef Py_ssize_t _state(self, Py_ssize_t spot, int held, Py_ssize_t chaser, int thread) except -2
    cdef inline int _part(self, Py_ssize_t state, int part) except -2
    cpdef bint is_full(self) except -2
    cpdef bint has_room_for(self, Py_ssize_t state) except -2
    cpdef Py_ssize_t spot_of(self, Py_ssize_t state) except -2
    cpdef tuple cell(self, Py_ssize_t state)
    cpdef int tile(self, Py_ssize_t state) except -2
    cpdef int held(self, Py_ssize_t state) except -2
    cpdef bint is_exit(self, Py_ssize_t state) except -2
    cpdef Py_ssize_t move(self, Py_ssize_t state, int direction) except -2
    @cython.locals(target=Py_ssize_t, tile=cython.uchar, question=cython.longlong, slot=Py_ssize_t)
    cpdef Py_ssize_t neighbour(self, Py_ssize_t state, int direction) except -2
    @cython.locals(source=Py_ssize_t, end=Py_ssize_t)
    cpdef Py_ssize_t travel(self, Py_ssize_t state, int direction, list spots) except -2
    @cython.locals(end=Py_ssize_t, onward=Py_ssize_t)
    cdef Py_ssize_t _go(self, Py_ssize_t source, int direction, int wall, list spots) except -2
    @cython.locals(target=Py_ssize_t)
    cdef inline Py_ssize_t _step_on(self, Py_ssize_t spot, int direction, int wall) except -2
    @cython.locals(one=Py_ssize_t, other=Py_ssize_t)
    cdef bint _meets_thread(self, Py_ssize_t spot, Py_ssize_t target, int direction, int wall) except -2
    cdef inline Py_ssize_t _spot_before(self, Py_ssize_t end, int direction, Py_ssize_t back) except -2
    @cython.locals(back=Py_ssize_t)
    cdef bint _is_cut_short(self, Py_ssize_t state, Py_ssize_t end, int direction, list spots) except -2
    @cython.locals(back=Py_ssize_t, thread=int)
    cdef int _thread_after(self, Py_ssize_t state, Py_ssize_t end, int direction) except -2
    @cython.locals(chaser=Py_ssize_t, target=Py_ssize_t)
    cdef Py_ssize_t _after_chase(self, Py_ssize_t state, Py_ssize_t spot, int held, int thread) except -2
    @cython.locals(cols=Py_ssize_t, rows=Py_ssize_t, across=Py_ssize_t, along=Py_ssize_t)
    cdef Py_ssize_t _chase(self, Py_ssize_t chaser, Py_ssize_t prey, int held, int thread) except -2
    cdef inline bint _lets_minotaur_in(self, Py_ssize_t spot, Py_ssize_t prey, int held, int thread) except -2
    @cython.locals(unit=cython.longlong)
    cpdef inline int64_t cost(self, Py_ssize_t state, int direction) except -2
    cdef int64_t _cost_of_any(self, Py_ssize_t state, int direction) except -2
    @cython.locals(gap=Py_ssize_t, direction=int, may_fit=bint)
    cpdef int direction_to(self, Py_ssize_t state, Py_ssize_t target) except -2
    cpdef list spots_entered(self, Py_ssize_t state, int direction)
    @cython.locals(states="int[::1]", total=cython.longlong, index=Py_ssize_t)
    cpdef int64_t route_cost(self, route) except -2
    @cython.locals(spot=Py_ssize_t)
    cpdef inline Py_ssize_t before(self, Py_ssize_t state, int direction, bint picked_up) except -2
