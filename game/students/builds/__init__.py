"""Turns a student's source files into a command that runs them. Start at commands.py."""
