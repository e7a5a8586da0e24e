"""The board: tiles, thread and marks, as a camera sees them."""
