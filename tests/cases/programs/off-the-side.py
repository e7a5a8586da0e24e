maze = [0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 1, 0, 1, 1, 1, 1, 0]
seen = set()


def walk(r, c):
    if (r, c) == (4, 4):
        return True
    seen.add(r * 5 + c)
    for a, b in (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c):
        if 0 <= a * 5 + b < 25 and maze[a * 5 + b] == 0 and a * 5 + b not in seen and walk(a, b):
            return True
    return False


walk(0, 0)
