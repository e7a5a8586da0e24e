"""Panels that lie over a screen: forms, menus, the help and the file browser. Start at panels.py."""
