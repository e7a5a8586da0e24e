"""The window, the game loop, and the router that builds screens. Start at app.py."""
