"""The functions that `import clew` offers, which the commands also use. Start at solving.py and reading.py.

This file imports nothing, so that a command loads only the part that it needs.
"""
