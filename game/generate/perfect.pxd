cimport cython
from game.generate.canvas cimport Canvas, CellLattice

cdef int WALL, FRESH, EDGE, CARVED, NO_CELL


@cython.locals(index=Py_ssize_t, cell=Py_ssize_t, inside=Py_ssize_t)
cdef bint _grow(CellLattice lattice, frontier) except -2


@cython.final
cdef class _Shuffle:
    cdef Canvas canvas
    cdef Py_ssize_t left
    cdef int[::1] offsets

    @cython.locals(drawn="int[::1]", at=Py_ssize_t, last=Py_ssize_t, place=Py_ssize_t)
    cdef int[::1] draw(self, Py_ssize_t most)


@cython.final
cdef class _Regions:
    cdef CellLattice lattice
    cdef int[::1] parents

    @cython.locals(parent=Py_ssize_t)
    cdef Py_ssize_t root(self, Py_ssize_t cell) except -2
    @cython.locals(larger=Py_ssize_t, smaller=Py_ssize_t)
    cdef bint unite(self, Py_ssize_t cell, Py_ssize_t other) except -2
    @cython.locals(lattice=CellLattice, has_opened=bint, at=Py_ssize_t)
    @cython.locals(cell=Py_ssize_t, is_below=Py_ssize_t, other=Py_ssize_t)
    cdef bint try_walls(self, int[::1] walls) except -2


@cython.final
cdef class _Walks:
    cdef CellLattice lattice
    cdef int[::1] way_out

    @cython.locals(lattice=CellLattice, _step=int, onward=Py_ssize_t)
    cdef Py_ssize_t wander(self, Py_ssize_t cell) except -2
    cdef Py_ssize_t carve(self, Py_ssize_t cell) except -2


@cython.locals(canvas=Canvas, rows=list, cols=list, width=Py_ssize_t, row=Py_ssize_t, col=Py_ssize_t)
@cython.locals(top=Py_ssize_t, left=Py_ssize_t, bottom=Py_ssize_t, right=Py_ssize_t)
@cython.locals(above=Py_ssize_t, before=Py_ssize_t, gap=Py_ssize_t, first=Py_ssize_t, last=Py_ssize_t)
cdef bint _divide(CellLattice lattice, list rooms) except -2
