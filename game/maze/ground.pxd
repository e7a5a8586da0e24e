cimport cython

cdef int DOWN, RIGHT, JUMP, UP_RIGHT, BLOCKED, COIN, EXIT, FLOOR, WALL
cdef bytes ENTRY_COSTS
cdef list EFFECTS
cdef object A_WALL


cdef class Ground:
    cdef readonly object level
    cdef readonly bytes tiles
    cdef readonly Py_ssize_t stride, area
    cdef readonly Py_ssize_t offsets[8]
    cdef readonly Py_ssize_t sides[16]
    cdef readonly bint diagonals, has_two_moves, cuts_corners, has_effects
    cdef readonly int all_coins
    cdef readonly dict coins, twins
    cdef object _refusal

    cpdef Py_ssize_t spot(self, cell) except? -2
    cpdef tuple cell_at(self, Py_ssize_t spot)
    cdef inline bint _has_all_coins(self, int held) noexcept
    cpdef int held_after(self, Py_ssize_t spot, int held) except -2
    @cython.locals(target=Py_ssize_t)
    cpdef Py_ssize_t next_spot(self, Py_ssize_t spot, int held, int direction) except -2
    @cython.locals(one=size_t, other=size_t)
    cdef inline bint is_tight_corner(self, Py_ssize_t spot, int held, size_t direction) except -2
    cdef object _shuts(self, Py_ssize_t spot, int held)
    cdef Py_ssize_t _refuse(self, refusal) except -2
