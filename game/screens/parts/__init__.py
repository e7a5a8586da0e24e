"""Parts that several screens share.

Start at viewport.py (the board and its camera), playback.py (the clock of a run) or opening.py (opening a level).
"""
