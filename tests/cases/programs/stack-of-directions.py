maze = ["S..#...", ".#.#.#.", ".#...#.", ".####.E"]
WAYS = [(1, 0), (0, 1), (-1, 0), (0, -1)]
r, c, way, taken = 0, 0, 0, []
while (r, c) != (3, 6):
    if way == 4:
        way = taken.pop()
        r, c, way = r - WAYS[way][0], c - WAYS[way][1], way + 1
        continue
    a, b = r + WAYS[way][0], c + WAYS[way][1]
    if 0 <= a < 4 and 0 <= b < 7 and maze[a][b] != "#" and taken[-1:] != [(way + 2) % 4]:
        taken.append(way)
        r, c, way = a, b, 0
    else:
        way += 1
