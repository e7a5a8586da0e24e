maze = ["...#...", ".#.#.#.", ".#...#.", ".####.."]


def near(r, c):
    cells = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
    return [(a, b) for a, b in cells if 0 <= a < 4 and 0 <= b < 7 and maze[a][b] != "#"]


far = {}
for cell in (0, 0), (1, 0), (0, 1), (2, 0), (0, 2), (3, 0), (1, 2), (2, 2), (2, 3), (2, 4), (1, 4):
    far[cell] = maze[cell[0]][cell[1]]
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
