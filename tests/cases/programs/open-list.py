rooms = [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 3), (3, 0), (3, 2), (3, 3)]
seen = set()


def walk(row, col):
    seen.add((row, col))
    if (row, col) == (0, 3):
        return True
    for cell in ((row + 1, col), (row, col + 1), (row - 1, col), (row, col - 1)):
        if cell in rooms and cell not in seen and walk(*cell):
            return True
    return False


print(walk(0, 0))
