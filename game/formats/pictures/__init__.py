"""Reads grid mazes from pictures. Start at picture.py."""
