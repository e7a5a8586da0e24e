cimport cython
from libc.stdint cimport int64_t
from game.solvers.storage.priority_queue cimport PriorityQueue

cdef int DAY_BITS, DAYS, FEW, LEAST_FREE, STATE_BITS, STATE_MASK, STALE, TOTAL, ESTIMATE, TAG, LINK, WIDTH
cdef bytes PLACE_OF_BIT


cdef class CalendarQueue(PriorityQueue):
    cdef readonly int64_t today, added
    cdef int[::1] latest, heads, stack
    cdef long long[::1] items
    cdef unsigned int[::1] busy
    cdef size_t used, free, top

    @cython.locals(entry=size_t, day=size_t)
    cdef int clear(self, int64_t first_total) except -2
    cdef int cover(self, Py_ssize_t states) except -2
    cdef Py_ssize_t spare_entries(self) except -2
    @cython.locals(entry=size_t)
    cdef inline int64_t cost_of(self, size_t state) except -2
    @cython.locals(estimate=int64_t)
    cdef inline int add(self, size_t state, int64_t cost, bint is_new) except -2
    @cython.locals(entry=size_t)
    cdef inline int _add(self, int64_t total, int64_t estimate, int64_t tag) except -2
    cdef inline int _file(self, size_t entry, unsigned long long day) except -2
    @cython.locals(tag=int64_t, entry=size_t)
    cdef inline Py_ssize_t take(self) except -2
    cdef inline int _drop(self, size_t entry) except -2
    @cython.locals(today=int64_t, day=cython.ulonglong, top=size_t, entry=size_t, following=size_t)
    cdef int _open_next(self) except -2
    @cython.locals(bits=cython.uint)
    cdef inline int64_t _busy_day_after(self, int64_t day) except -2
    @cython.locals(gap=int64_t, estimate_gap=int64_t, tag_gap=int64_t)
    cdef inline bint _precedes(self, size_t one, size_t other) except -2
    cdef inline int _sink(self, size_t entry, size_t at, size_t first) except -2
    @cython.locals(at=size_t)
    cdef int _sort(self, size_t first, size_t end) except -2
    @cython.locals(at=size_t, left=size_t, left_end=size_t, takes_right=bint)
    cdef int _merge(self, size_t first, size_t middle, size_t end) except -2
    @cython.locals(entry=size_t, end=size_t)
    cdef _sorted_day(self, int64_t day)
    @cython.locals(entry=size_t)
    cdef load(self, dumped)
