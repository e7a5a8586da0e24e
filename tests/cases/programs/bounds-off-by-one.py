maze = [[0] * 30 for _ in range(30)]
for r, line in enumerate("0001 0101 0100 0110".split()):
    for c in range(4):
        maze[r][c] = int(line[c])
seen = set()


def go(r, c):
    if (r, c) == (3, 3):
        return True
    seen.add((r, c))
    for a, b in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
        if 0 <= a <= 4 and 0 <= b <= 4 and maze[a][b] == 0 and (a, b) not in seen and go(a, b):
            return True
    return False


go(0, 0)
