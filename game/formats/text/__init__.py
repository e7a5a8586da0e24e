"""Mazes that other people typed: rows of characters, matrices and drawings. Start at typed.py."""
