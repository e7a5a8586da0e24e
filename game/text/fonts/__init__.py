"""Text in any script: which font draws it, in what order, and where its lines may break. Start at shaping.py."""
