"""The editor's screen and its parts. Start at screen.py. The document and the tools are in game/edit/."""
