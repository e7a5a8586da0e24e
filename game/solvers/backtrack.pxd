cimport cython
from game.solvers.containers.stack cimport PathStack
from game.solvers.storage.marked_maze cimport MarkedMaze

cdef int NONE


@cython.locals(di=Py_ssize_t, neighbour=Py_ssize_t)
cpdef inline int step(MarkedMaze maze, PathStack stack) except -2
cpdef run(MarkedMaze maze, PathStack stack)
