"""Reads files into Levels, and writes them back. Start at reader.py; plain.py is Clew's own format.

A file passes through these stages in order. Each stage passes on every possibility that fits:

reader     bytes become text, or a picture
a format   offers the tables of cells that it finds: see the packages text/, code/ and pictures/
meanings   offers what the characters of a table may stand for
end_offers offers where the start and the exit may be
choice     opens the one reading that is left, or asks
"""
