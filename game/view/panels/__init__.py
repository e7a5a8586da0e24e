"""Draws the panels around and over the board, one kind to a file. Start at container.py: the stack or queue."""
