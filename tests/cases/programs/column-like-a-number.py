maze = [1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 1, 1]
seen = set()


def walk(r, c):
    if c == 4 and r == 1:
        return True
    seen.add((r, c))
    for a, b in (r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1):
        if 0 <= a < 3 and 0 <= b < 7 and maze[a * 7 + b] < 1 and (a, b) not in seen and walk(a, b):
            return True
    return False


walk(1, 0)
