"""Maze programs made from a seed, each with a twin that prints its true steps.

recipes     what a seed chooses: the language, the search, its container, the maze and the bug
languages   the notation that programs are written in, and its translation to Python, C, C++ and Java
containers  stacks, queues and their entries in each language
grids       the maze, its marks, and how they are indexed and filled
programs    the searches
menus       a menu around the search
layouts     one file, or several
twins       what a program really does, and the verdict that it deserves
comparing   what Clew shows, set against that
"""
