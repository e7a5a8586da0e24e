"""Records C and C++, by inserting calls to a small runtime into a copy of the source."""
