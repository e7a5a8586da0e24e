"""Reads mazes that are written in a program's source code. Start at mazes.py."""
