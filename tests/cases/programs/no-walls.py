room = [[0] * 4 for row in range(3)]
seen = set()


def walk(row, col):
    seen.add((row, col))
    if (row, col) == (2, 3):
        return True
    for r, c in ((row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)):
        if 0 <= r < 3 and 0 <= c < 4 and room[r][c] == 0 and (r, c) not in seen and walk(r, c):
            return True
    return False


print(walk(0, 0))
