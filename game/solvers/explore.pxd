cimport cython
from game.base cimport cache
from game.maze.rules cimport Rules
from game.solvers.frontiers cimport Frontier, PriorityQueue
from game.solvers.search cimport Search

cdef int PLAIN, JUMP, NOWHERE, BLOCKED, DIRECTION, ENTRY, EXPANDED, NO_ROUTE, PICKED_UP, RUNNING, SHADE, SOLVED, UNSEEN, WAITING
cdef long long UNIT, DIAGONAL_UNIT


cdef class Explorer(Search):
    cdef readonly Frontier frontier
    cdef readonly int tried
    cdef readonly Py_ssize_t pending
    cdef readonly bint layered, watchful
    cdef int simple, closed
    cdef readonly unsigned char[::1] overview

    cpdef advance(self, long long count)
    @cython.locals(order="unsigned char[::1]", offsets="long long[::1]", marks="unsigned char[::1]", frontier=Frontier)
    @cython.locals(current=size_t, tried=size_t, beside=size_t, state=Py_ssize_t, last=Py_ssize_t)
    @cython.locals(mark=int, closed=int, simple=int, left=cython.longlong, pops=cython.longlong)
    cdef long long explore(self, long long count) except -2
    @cython.locals(state=Py_ssize_t)
    cdef Py_ssize_t to_push(self, Py_ssize_t beside, int mark, int direction) except -2
    cpdef bint is_worth_pushing(self, Py_ssize_t state, int direction) except -2
    @cython.locals(mark=int)
    cdef bint push(self, Py_ssize_t state, int direction, bint is_plain) except -2
    cdef bint is_dear(self, Py_ssize_t state) except -2
    cdef bint improves(self, Py_ssize_t state, int direction) except -2
    cdef int enqueue(self, Py_ssize_t state, int direction, bint is_plain) except -2
    @cython.locals(states="int[::1]", length=Py_ssize_t, mark=int)
    cpdef way_back(self, Py_ssize_t state, Py_ssize_t most)


cdef class Cheapest(Explorer):
    cdef PriorityQueue queue
    cdef readonly bint aimed
    cdef readonly long long[::1] costs
    cdef long long[::1] goals
    cdef Py_ssize_t goals_end

    @cython.locals(index=Py_ssize_t, row=Py_ssize_t, col=Py_ssize_t, at=Py_ssize_t)
    @cython.locals(best=cython.longlong, rows=cython.longlong, cols=cython.longlong, cost=cython.longlong)
    cpdef long long estimate(self, Py_ssize_t state) except -2
    cdef long long cost_through_current(self, Py_ssize_t state, int direction) except -2
    cdef bint is_dear(self, Py_ssize_t state) except -2
    cdef bint improves(self, Py_ssize_t state, int direction) except -2
    @cython.locals(cost=cython.longlong)
    cdef int enqueue(self, Py_ssize_t state, int direction, bint is_plain) except -2
    cpdef bint make_room(self, Py_ssize_t state) except -2
