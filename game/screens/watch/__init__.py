"""The screen for watching a solver. Start at screen.py. The run's clock is in game/screens/parts/playback.py."""
