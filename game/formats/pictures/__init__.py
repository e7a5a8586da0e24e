"""Pictures of grid mazes. `picture.py` is the way in."""
