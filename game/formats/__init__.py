"""Text to Level and back, one module per format."""
