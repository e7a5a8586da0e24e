cimport cython

cdef int FLOOR, WALL, FRESH, EDGE, CARVED, ANY, NO_CELL, SHORT_LINE


@cython.final
cdef class Canvas:
    cdef readonly Py_ssize_t rows, cols
    cdef readonly bytearray tiles
    cdef readonly tuple sides
    cdef readonly object random

    @cython.locals(share=double)
    cpdef Py_ssize_t random_below(self, Py_ssize_t bound) except -2
    cpdef Py_ssize_t random_between(self, Py_ssize_t least, Py_ssize_t most) except -2
    @cython.locals(first=Py_ssize_t, last=Py_ssize_t, step=Py_ssize_t)
    cpdef draw_line(self, Py_ssize_t one, Py_ssize_t other, int tile=*)


@cython.final
cdef class CellLattice:
    cdef readonly Canvas canvas
    cdef readonly list row_tiles, col_tiles
    cdef readonly Py_ssize_t rows, cols, size
    cdef readonly bytearray status
    cdef Py_ssize_t sides[4]
    cdef Py_ssize_t found[4]

    @cython.locals(row=Py_ssize_t, col=Py_ssize_t)
    cpdef Py_ssize_t tile(self, Py_ssize_t cell) except -2
    @cython.locals(cols=Py_ssize_t, count=Py_ssize_t, status=bytearray)
    cdef Py_ssize_t find_neighbours(self, Py_ssize_t cell, int wanted) except -2
    @cython.locals(count=Py_ssize_t)
    cpdef Py_ssize_t random_neighbour(self, Py_ssize_t cell, int wanted) except -2
    cdef Py_ssize_t any_neighbour(self, Py_ssize_t cell) except -2
    cpdef join(self, Py_ssize_t one, Py_ssize_t other)
