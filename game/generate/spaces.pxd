cimport cython
from game.generate.canvas cimport Canvas

cdef int FLOOR, WALL, SMALLEST_PLOT, LARGEST_PLOT


@cython.locals(rows=Py_ssize_t, cols=Py_ssize_t, corner=Py_ssize_t, row=Py_ssize_t)
cdef Py_ssize_t _dig_room(Canvas canvas, Py_ssize_t top, Py_ssize_t left, Py_ssize_t height, Py_ssize_t width) except -2
cdef list _sample(list centres, Py_ssize_t start, Py_ssize_t end)
@cython.locals(best=Py_ssize_t, least=Py_ssize_t, tile=Py_ssize_t, distance=Py_ssize_t)
cdef Py_ssize_t _nearest(Canvas canvas, list centres, Py_ssize_t row, Py_ssize_t col) except -2
@cython.locals(tiles=bytearray, at=Py_ssize_t, rock=double)
cdef _scatter_rock(Canvas canvas, Py_ssize_t first)
@cython.locals(_stretch=int, first=Py_ssize_t, tile=Py_ssize_t)
cdef _fill_stretches(bytearray unjoined, Py_ssize_t cols, list stretches)
