"""The screen for marking the start and the exit of a maze whose file has none. It is all in screen.py."""
