"""Clew: a maze sandbox in which the thread is a stack."""

__version__ = "0.2.0"
