"""Following the search of a whole program that was not written for Clew. `follow.py` says how."""
