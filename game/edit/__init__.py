"""The level being edited: tools, undo, saving and diagnostics.

Start at document.py. The editor's screen is in game/screens/editor/.
"""
