maze = ["...#...", ".#.#.#.", ".#...#.", ".####.."]


def near(r, c):
    cells = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
    return [(a, b) for a, b in cells if 0 <= a < 4 and 0 <= b < 7 and maze[a][b] != "#"]


marks = [[0] * 7 for row in maze]
marks[0][0] = 1
marks[2][4] = 1
queue, seen = [(0, 0)], {(0, 0)}
while queue:
    r, c = queue.pop(0)
    if (r, c) == (3, 6):
        break
    for cell in near(r, c):
        if not marks[cell[0]][cell[1]]:
            marks[cell[0]][cell[1]] = 1
            queue.append(cell)
