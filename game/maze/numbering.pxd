cimport cython

cdef int MOST_RECORDS, LEAF_SPOTS, WORD_SPOTS


@cython.final
cdef class Numbering:
    cdef readonly Py_ssize_t count
    cdef int[::1] fields, slots

    cpdef inline int field(self, Py_ssize_t number, Py_ssize_t index) except -2
    @cython.locals(slot=Py_ssize_t, at=Py_ssize_t)
    cpdef Py_ssize_t number(self, int a, int b, int c, int d) except -2
    @cython.locals(mask=cython.longlong, mixed=cython.longlong, slot=cython.longlong, at=Py_ssize_t, is_alike=bint)
    cdef Py_ssize_t _slot(self, long long a, long long b, long long c, long long d) except -2
    @cython.locals(slot=Py_ssize_t, at=Py_ssize_t)
    cdef int _grow(self) except -2


@cython.final
cdef class SpotSets:
    cdef Numbering nodes
    cdef Py_ssize_t span

    cpdef bint is_full(self) except -2
    @cython.locals(part=Py_ssize_t)
    cpdef bint has(self, int node, Py_ssize_t spot) except -2
    cpdef int adding(self, int node, Py_ssize_t spot) except -2
    @cython.locals(index=Py_ssize_t, old=int, added=int)
    cdef int _adding(self, int node, Py_ssize_t spot, Py_ssize_t part) except -2
