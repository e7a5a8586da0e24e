def is_open(r, c):
    return not 0x3C8A908 >> (r * 7 + c) & 1


seen = [[0] * 7 for r in range(4)]


def walk(r, c):
    if (r, c) == (3, 6):
        return True
    for a, b in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
        if 0 <= a < 4 and 0 <= b < 7 and not seen[a][b] and is_open(a, b):
            seen[a][b] = 1
            if walk(a, b):
                return True
    return False


seen[0][0] = 1
walk(0, 1)
