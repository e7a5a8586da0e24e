"""A course on the stack: exercises that the learner does, and a solver of their own to complete.

Start at lessons.py, which lists the lessons, and then read exercise.py.
"""
