cimport cython
from game.maze.rules cimport Rules
from game.solvers.search cimport Search

cdef int MOST_LABELS, STAR


@cython.final
cdef class CellWriter:
    cdef Rules rules
    cdef str row_form, col_form
    cdef list rows, cols

    @cython.locals(spot=Py_ssize_t, down=Py_ssize_t, across=Py_ssize_t, is_kept=bint)
    cdef inline add(self, list pieces, Py_ssize_t state)
    @cython.locals(index=Py_ssize_t)
    cpdef str text(self, const int[::1] states)


@cython.final
cdef class StepWriter:
    cdef Search search
    cdef CellWriter pushed, popped

    @cython.locals(search=Search, _step=Py_ssize_t, steps=cython.longlong, pops=cython.longlong, writer=CellWriter)
    cpdef str take(self, Py_ssize_t count)


@cython.locals(tiles=bytearray, starred=bytearray, index=Py_ssize_t)
cpdef bytearray starred_tiles(Rules rules, const int[::1] spots)
