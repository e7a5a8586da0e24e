"""Packs: folders of levels with a title and an order, the changes made to them, and their zips.

Start at details.py for what describes a pack, and at editing.py for the changes.
"""
