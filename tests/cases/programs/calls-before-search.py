maze = ["...#...", ".#.#.#.", ".#...#.", ".####.."]


def near(r, c):
    cells = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
    return [(a, b) for a, b in cells if 0 <= a < 4 and 0 <= b < 7 and maze[a][b] != "#"]


def lay(r, c):
    tiles[r][c] += 1
    if c < 5:
        lay(r, c + 1)


tiles = [[0] * 7 for r in range(4)]
lay(0, 0)
stack, seen = [(0, 0)], {(0, 0)}
while stack:
    r, c = stack[-1]
    if (r, c) == (3, 6):
        break
    new = [cell for cell in near(r, c) if cell not in seen]
    if new:
        seen.add(new[0])
        stack.append(new[0])
    else:
        stack.pop()
