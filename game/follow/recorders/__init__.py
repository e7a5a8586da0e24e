"""What runs beside the student's program and reports its variables. It knows nothing of mazes.

All but python.py runs in gdb's own Python too, and so imports nothing else of Clew's.
"""
