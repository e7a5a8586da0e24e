"""Seeded level generators."""
