cimport cython
from game.maze.rules cimport Rules
from game.solvers.search cimport Search

cdef int PLAIN, NOWHERE, BLOCKED, ENTRY, MARKED, NO_ROUTE, ON_STACK, RUNNING, SOLVED


cdef class Backtracker(Search):
    cdef Py_ssize_t jump
    cdef readonly int[::1] stack
    cdef readonly unsigned char[::1] tried
    cdef public int popped_shade

    cpdef advance(self, long long count)
    @cython.locals(rules=Rules, order="unsigned char[::1]", marks="unsigned char[::1]", tried="unsigned char[::1]")
    @cython.locals(stack="int[::1]", offsets="long long[::1]", jump=Py_ssize_t, di=Py_ssize_t, directions=Py_ssize_t)
    @cython.locals(is_plain=bint, size=Py_ssize_t, peak=Py_ssize_t, steps=Py_ssize_t)
    @cython.locals(top=Py_ssize_t, neighbour=Py_ssize_t)
    cdef Py_ssize_t backtrack(self, Py_ssize_t count) except -2
    @cython.locals(pushes=Py_ssize_t)
    cdef void count_up(self, Py_ssize_t steps, Py_ssize_t size, Py_ssize_t peak, bint last_was_push)
    cdef Py_ssize_t spare_entries(self) except -2


cdef class Textbook(Backtracker):
    pass
