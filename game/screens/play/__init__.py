"""The screen for playing a level. Start at screen.py. The moves themselves are kept by game/play/walk.py."""
