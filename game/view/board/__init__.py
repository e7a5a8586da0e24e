"""The board: tiles, thread and marks, as a camera sees them.

Start at scene.py, which says what is shown, and then read board.py, which draws it.
"""
