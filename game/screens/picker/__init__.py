"""Choosing a level."""
