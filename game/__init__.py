"""Clew: a maze sandbox in which the thread is a stack."""

__version__ = "0.1.0"
