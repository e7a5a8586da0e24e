cimport cython

cdef int JUMP, NOWHERE, UP_RIGHT, BLOCKED, COIN, EXIT, FLOOR, WALL
cdef long long UNIT, DIAGONAL_UNIT
cdef bytes ENTRY_COSTS, KEY_GIVEN, KEY_NEEDED


@cython.final
cdef class Rules:
    cdef readonly object level
    cdef readonly bytes tiles
    cdef readonly Py_ssize_t stride, area, start
    cdef readonly Py_ssize_t offsets[8]
    cdef readonly bint diagonals
    cdef readonly int all_coins
    cdef readonly dict coins, twins, layers
    cdef readonly list holdings

    cpdef int tile(self, Py_ssize_t state) except -2
    cpdef int held(self, Py_ssize_t state) except -2
    @cython.locals(layer=Py_ssize_t)
    cpdef Py_ssize_t state(self, Py_ssize_t spot, int held) except -2
    @cython.locals(tile=cython.uchar)
    cpdef bint is_open(self, Py_ssize_t spot, int held) except -2
    @cython.locals(tile=cython.uchar)
    cpdef int pickup(self, Py_ssize_t spot) except -2
    @cython.locals(target=Py_ssize_t, above_or_below=Py_ssize_t)
    cpdef Py_ssize_t step(self, Py_ssize_t spot, int held, int direction) except -2
    @cython.locals(spot=Py_ssize_t, held=int, target=Py_ssize_t)
    cpdef Py_ssize_t play(self, Py_ssize_t state, int direction) except -2
    @cython.locals(target=Py_ssize_t, tile=cython.uchar)
    cpdef Py_ssize_t move(self, Py_ssize_t state, int direction) except -2
    @cython.locals(gap=Py_ssize_t, direction=int)
    cpdef int direction_to(self, Py_ssize_t state, Py_ssize_t target) except -2
    @cython.locals(spot=Py_ssize_t)
    cpdef Py_ssize_t before(self, Py_ssize_t state, int direction, bint picked_up) except -2
    cpdef bint is_exit(self, Py_ssize_t state) except -2
    cpdef long long cost(self, Py_ssize_t target, int direction)
    @cython.locals(states="int[::1]", total=cython.longlong, index=Py_ssize_t)
    cpdef long long route_cost(self, route)
