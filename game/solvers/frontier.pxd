cimport cython
from game.solvers.containers.frontiers cimport Frontier
from game.solvers.storage.marked_maze cimport MarkedMaze

cdef int NONE


@cython.locals(di=Py_ssize_t, neighbour=Py_ssize_t)
cpdef inline int step(MarkedMaze maze, Frontier frontier) except -2
cpdef run(MarkedMaze maze, Frontier frontier)
