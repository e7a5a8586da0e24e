"""The course's screens: its list of lessons, a lesson, and the learner's own solver.

Start at course.py. The lessons themselves are in game/course/.
"""
