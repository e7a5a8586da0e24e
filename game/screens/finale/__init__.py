"""The screen that shows the end of the campaign. It is all in screen.py."""
