cimport cython
from game.generate.canvas cimport Canvas, Lattice

cdef int WALL, FRESH, EDGE, CARVED, NO_CELL


@cython.locals(index=Py_ssize_t, cell=Py_ssize_t, inside=Py_ssize_t)
cdef bint _grow(Lattice lattice, frontier) except -2


@cython.final
cdef class _Regions:
    cdef Lattice lattice
    cdef int[::1] parents, walls
    cdef Py_ssize_t untried

    cdef Py_ssize_t region(self, Py_ssize_t cell) except -2
    @cython.locals(last=Py_ssize_t, index=Py_ssize_t, wall=Py_ssize_t)
    cdef Py_ssize_t draw_wall(self) except -2
    @cython.locals(lattice=Lattice, wall=Py_ssize_t, cell=Py_ssize_t, is_below=Py_ssize_t, other=Py_ssize_t)
    @cython.locals(one=Py_ssize_t, another=Py_ssize_t, is_inside=bint)
    cdef bint try_wall(self) except -2


@cython.final
cdef class _Walks:
    cdef Lattice lattice
    cdef int[::1] way_out

    @cython.locals(lattice=Lattice, _step=int, onward=Py_ssize_t)
    cdef Py_ssize_t wander(self, Py_ssize_t cell) except -2
    cdef Py_ssize_t carve(self, Py_ssize_t cell) except -2


@cython.locals(canvas=Canvas, rows=list, cols=list, width=Py_ssize_t, row=Py_ssize_t, col=Py_ssize_t)
@cython.locals(top=Py_ssize_t, left=Py_ssize_t, bottom=Py_ssize_t, right=Py_ssize_t)
@cython.locals(above=Py_ssize_t, before=Py_ssize_t, gap=Py_ssize_t, first=Py_ssize_t, last=Py_ssize_t)
cdef bint _divide(Lattice lattice, list rooms) except -2
