"""Packs: folders of levels with a title and an order, the changes made to them, and their zips."""
