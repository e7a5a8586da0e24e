maze = ["######.", "###....", "#####.#", "#####.."]


def near(r, c):
    cells = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
    return [(a, b) for a, b in cells if 0 <= a < 4 and 0 <= b < 7 and maze[a][b] != "#"]


queue, seen = [(0, 6)], {(0, 6)}
while queue:
    r, c = queue.pop(0)
    for cell in near(r, c):
        if cell not in seen:
            seen.add(cell)
            queue.append(cell)
yard = ["..####", "#..###", "##...#", "####.."]


def stroll():
    y, x = 0, 0
    while (y, x) != (3, 5):
        if x < 5 and yard[y][x + 1] == ".":
            x += 1
        elif yard[y + 1][x] == ".":
            y += 1


stroll()
