"""The screen that runs solvers side by side. It is all in screen.py."""
