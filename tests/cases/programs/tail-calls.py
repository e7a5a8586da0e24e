maze = ["S..#...", ".#.#.#.", ".#...#.", ".####.E"]


def near(r, c):
    cells = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
    return [(a, b) for a, b in cells if 0 <= a < 4 and 0 <= b < 7 and maze[a][b] != "#"]


def move():
    if path[-1] == (3, 6):
        return
    go_on(*path[-1])


def go_on(r, c):
    new = [cell for cell in near(r, c) if cell not in seen]
    if new:
        seen.add(new[0])
        path.append(new[0])
    else:
        path.pop()
    move()


path, seen = [(0, 0)], {(0, 0)}
move()
