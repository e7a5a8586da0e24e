maze = ["S..#...", ".#.#.#.", ".#...#.", ".####.E"]


def near(r, c):
    cells = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
    return [(a, b) for a, b in cells if 0 <= a < 4 and 0 <= b < 7 and maze[a][b] != "#"]


queue, came = [(0, 0)], {(0, 0): None}
while queue:
    cell = queue.pop(0)
    if cell == (3, 6):
        break
    for other in near(*cell):
        if other not in came:
            came[other] = cell
            queue.append(other)
route = []
while cell and maze[cell[0]][cell[1]] != "#":
    route.append(cell)
    cell = came[cell]
