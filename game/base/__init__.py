"""Low-level helpers that know nothing of mazes: files, errors, locks and background work.

Start at jobs.py, which shows how all long work is written, and errors.py.
"""
