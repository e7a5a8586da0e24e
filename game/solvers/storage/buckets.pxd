cimport cython
from libc.stdint cimport int64_t
from game.solvers.storage.priority_queue cimport PriorityQueue

cdef int RING, STACK, SCRATCH, FEW, DIGIT_BITS, LEAST_FREE, STATE_BITS, STATE_MASK, UNIT_BITS


cdef class BucketQueue(PriorityQueue):
    cdef readonly long long total
    cdef unsigned char[::1] totals
    cdef long long[::1] items, counts
    cdef size_t ends[16]
    cdef size_t capacity, bottom, top

    cdef _make_room(self, size_t capacity)
    @cython.locals(bucket=size_t)
    cdef int clear(self, int64_t first_total) except -2
    cdef int cover(self, Py_ssize_t states) except -2
    @cython.locals(fullest=size_t, bucket=size_t)
    cdef Py_ssize_t spare_entries(self) except -2
    @cython.locals(total=cython.longlong)
    cdef inline int64_t cost_of(self, size_t state) except -2
    @cython.locals(estimate=cython.longlong, total=cython.longlong, entry=cython.longlong, end=size_t)
    cdef inline int add(self, size_t state, int64_t cost, bint is_new) except -2
    @cython.locals(at=size_t)
    cdef inline int _stack(self, long long entry) except -2
    @cython.locals(entry=cython.longlong)
    cdef inline Py_ssize_t take(self) except -2
    @cython.locals(total=cython.longlong, bucket=size_t, first=size_t, end=size_t, at=size_t)
    cdef int _open_next(self) except -2
    @cython.locals(differences=cython.longlong, shift=int, at=size_t)
    cdef int _sort(self, size_t first, size_t end) except -2
    @cython.locals(items="long long[::1]", counts="long long[::1]", mask=size_t, digit=size_t, at=size_t)
    cdef int _deal(self, size_t source, size_t target, size_t length, int shift) except -2
    @cython.locals(total=cython.longlong, ahead=int, part=size_t, first=size_t, end=size_t, at=size_t)
    cdef load(self, dumped)
