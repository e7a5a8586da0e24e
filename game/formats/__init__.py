"""Files to Levels and back. A file goes one way, and each stage offers all that fits:

reader     bytes become text, or a picture
a format   offers the tables of cells that it finds: typed, code, wall_bits, pyamaze, movingai, picture
meanings   offers what the characters of a table may stand for
end_offers offers where the start and the exit may be
choice     opens the one reading that is left, or asks
"""
