maze = ["S..#...", ".#.#.#.", ".#...#.", ".####.E"]


def near(r, c):
    cells = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
    return [(a, b) for a, b in cells if 0 <= a < 4 and 0 <= b < 7 and maze[a][b] != "#"]


graph = {(r, c): near(r, c) for r in range(4) for c in range(7) if maze[r][c] != "#"}
queue, seen = [(0, 0)], {(0, 0)}
while queue:
    cell = queue.pop(0)
    if cell == (3, 6):
        break
    for other in graph[cell]:
        if other not in seen:
            seen.add(other)
            queue.append(other)
