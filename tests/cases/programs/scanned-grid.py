maze = ["S..#...", ".#.#.#.", ".#...#.", ".####.E"]


def near(r, c):
    cells = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
    return [(a, b) for a, b in cells if 0 <= a < 4 and 0 <= b < 7 and maze[a][b] != "#"]


cost, done = [[99] * 7 for _ in range(4)], [[False] * 7 for _ in range(4)]
cost[0][0] = 0
while True:
    _, r, c = min((cost[r][c], r, c) for r in range(4) for c in range(7) if not done[r][c])
    done[r][c] = True
    if (r, c) == (3, 6):
        break
    for a, b in near(r, c):
        if cost[r][c] + 1 < cost[a][b]:
            cost[a][b] = cost[r][c] + 1
