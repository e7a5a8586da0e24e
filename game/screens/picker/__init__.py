"""The picker: the screen on which the user chooses a level and arranges packs. Start at screen.py."""
