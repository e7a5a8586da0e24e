cimport cython

cdef long long STATE_BITS, STATE_MASK


cdef class Frontier:
    cdef long long[::1] items
    cdef Py_ssize_t capacity, first, end

    cdef int add(self, Py_ssize_t state, long long cost, long long estimate) except -2
    cdef Py_ssize_t take(self) except -2


cdef class Stack(Frontier):
    cdef Py_ssize_t take(self) except -2


cdef class Queue(Frontier):
    cdef Py_ssize_t take(self) except -2


cdef class PriorityQueue(Frontier):
    cdef public long long added

    cdef int add(self, Py_ssize_t state, long long cost, long long estimate) except -2
    @cython.locals(state=Py_ssize_t, end=Py_ssize_t, hole=Py_ssize_t, child=Py_ssize_t)
    cdef Py_ssize_t take(self) except -2
    @cython.locals(parent=Py_ssize_t)
    cdef int rise(self, Py_ssize_t hole, long long total, long long estimate, long long tag) except -2
    cdef bint precedes(self, long long total, long long estimate, long long tag, Py_ssize_t at) except -2
    cdef int copy(self, Py_ssize_t source, Py_ssize_t target) except -2
    @cython.locals(at=Py_ssize_t, state=Py_ssize_t)
    cdef write_costs(self, long long[::1] costs)
