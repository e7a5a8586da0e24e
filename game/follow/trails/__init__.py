"""Every way to read pushes and pops in a record. Most are nonsense; only one walks the maze."""
