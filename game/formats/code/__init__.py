"""Mazes that stand in a program's source. Start at mazes.py."""
