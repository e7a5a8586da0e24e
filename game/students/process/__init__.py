"""Running other people's programs: limits, cleaning up after them, and on Linux confinement."""
