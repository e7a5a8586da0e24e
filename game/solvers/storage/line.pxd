cimport cython

cdef int LEAST_FREE


@cython.final
cdef class WaitingLine:
    cdef int[::1] items
    cdef size_t capacity, first, end

    cdef Py_ssize_t spare_entries(self) except -2
