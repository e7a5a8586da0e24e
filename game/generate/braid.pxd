cimport cython
from game.generate.canvas cimport Canvas

cdef int FLOOR, WALL


@cython.locals(tiles=bytearray, cols=Py_ssize_t, at=Py_ssize_t, left=int, above=int, is_thin=bint)
cdef _open_row(Canvas canvas, Py_ssize_t first, share)
