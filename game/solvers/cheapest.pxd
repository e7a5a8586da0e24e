cimport cython
from game.solvers.containers.cost_queue cimport CostQueue
from game.solvers.storage.marked_maze cimport MarkedMaze

cdef int NONE


@cython.locals(di=Py_ssize_t, neighbour=Py_ssize_t, cost=cython.longlong)
cpdef inline int step(MarkedMaze maze, CostQueue queue) except -2
cpdef run(MarkedMaze maze, CostQueue queue)
