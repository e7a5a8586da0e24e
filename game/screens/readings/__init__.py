"""The screen on which the user chooses among the ways that a file can be read. Start at screen.py."""
