"""What `import clew` offers, and the commands share. This file imports nothing, so a command loads only its part."""
