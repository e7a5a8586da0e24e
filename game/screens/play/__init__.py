"""Playing a level."""
