"""Runs other people's programs within limits, cleans up after them, and confines them on Linux. Start at child.py."""
