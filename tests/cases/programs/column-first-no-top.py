maze = [list(row) for row in ["#########", "#..S#...#", "#.#...#.#", "#.#.###.#", "#.#...#E#", "#########"]]
x, y, stack = 3, 1, []
while maze[y][x] != "E":
    maze[y][x] = "+"
    for dx, dy in (-1, 0), (0, 1), (1, 0), (0, -1):
        if maze[y + dy][x + dx] in ".E":
            stack.append((x, y))
            x, y = x + dx, y + dy
            break
    else:
        x, y = stack.pop()
