cimport cython

cdef int STATE_BITS, STATE_MASK
cdef size_t ROOT, LEAST_SPARE


@cython.final
cdef class Line:
    cdef long long[::1] items
    cdef size_t capacity, first, end

    cdef Py_ssize_t spare_entries(self) except -2


@cython.final
cdef class PriorityQueue:
    cdef public long long added
    cdef Line line, heap

    cdef Py_ssize_t spare_entries(self) except -2
    @cython.locals(total=cython.longlong, tag=cython.longlong)
    cdef int add(self, Py_ssize_t state, long long cost, long long estimate) except -2
    @cython.locals(at=size_t, state=Py_ssize_t)
    cdef Py_ssize_t take(self) except -2
    @cython.locals(items="long long[::1]", first=Py_ssize_t, end=Py_ssize_t, at=Py_ssize_t, state=Py_ssize_t)
    @cython.locals(cost=cython.longlong, is_first_pass=bint)
    cdef write_costs(self, long long[::1] costs)


# Cython warns about `inline` here, but without it each call copies the view, which doubles the time of A*.
@cython.locals(rest=bint)
cdef inline bint _precedes(long long total, long long estimate, long long tag, long long[::1] items, size_t at) except -2
cdef inline int _put(long long total, long long estimate, long long tag, long long[::1] items, size_t at) except -2
@cython.locals(parent=size_t)
cdef inline int _rise(long long total, long long estimate, long long tag, long long[::1] items, size_t hole) except -2
@cython.locals(hole=size_t, child=size_t, other=size_t)
cdef inline int _close_gap(long long[::1] items, size_t end) except -2
