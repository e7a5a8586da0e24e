from game.maze.rules cimport Rules

cdef int PICKED_UP


cdef class Search:
    cdef readonly Rules rules
    cdef readonly bytes order
    cdef readonly unsigned char[::1] marks
    cdef unsigned char[::1] ways
    cdef long long[::1] offsets
    cdef readonly Py_ssize_t room
    cdef public Py_ssize_t size, peak, current, last, state_limit
    cdef public int status
    cdef public long long pushes, pops
    cdef public bint last_was_push

    cpdef advance(self, long long count)
    cdef int entry(self, Py_ssize_t source, Py_ssize_t state, int direction) except -2
    cpdef bint make_room(self, Py_ssize_t state) except -2
