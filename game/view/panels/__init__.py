"""What stands around and over the board."""
