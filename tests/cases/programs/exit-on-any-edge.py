maze = [list(row) for row in ("#######", "#...#.#", "#.#...#", "#.###.#", "#####.#")]


def walk(r, c):
    if maze[r][c] != ".":
        return False
    maze[r][c] = "*"
    if r == 0 or r == 4 or c == 0 or c == 6:
        return True
    return walk(r - 1, c) or walk(r + 1, c) or walk(r, c - 1) or walk(r, c + 1)


print(walk(1, 1))
